//! The library's public API.

use mazelang::{Limit, Limits, Outcome, Puzzle};

use crate::harness::*;

#[test]
fn a_solution_can_be_played_move_by_move() {
    let puzzle = Puzzle::load(format!("{ROOT}/examples/abbott.maze")).unwrap();
    let level = &puzzle.levels()[0];
    let Outcome::Solved(best) = level.solve(Limits::default()) else { panic!("it is solvable") };
    let mut state = level.start();
    let mut cost = 0;
    for text in best.moves() {
        assert!(!state.is_goal().unwrap());
        let next = state
            .moves()
            .unwrap()
            .into_iter()
            .find(|next| next.to_string() == text)
            .unwrap();
        cost += next.cost();
        state = next.make();
    }
    assert!(state.is_goal().unwrap());
    assert_eq!(state.player(), Some((3, 3)));
    assert_eq!(cost, 14);
    assert_eq!(best.cost(), 14);
}

#[test]
fn errors_and_limits_are_values() {
    let puzzle = Puzzle::parse("a.maze", "piece hero\nmove go { step heor E }");
    let found = &puzzle.diagnostics()[0];
    assert_eq!(found.code(), "unknown-name");
    assert_eq!(found.file(), "a.maze");
    assert_eq!(found.position(), (2, 16));
    assert_eq!(found.help(), Some("did you mean `hero`?"));

    let outcome = Puzzle::parse("b.maze", crate::limits::HUGE).levels()[0]
        .solve(Limits::default().max_states(10));
    assert!(matches!(outcome, Outcome::Stopped(stopped) if stopped.limit == Limit::States));
}
