//! The library's public API.

use mazelang::{Limit, Limits, Outcome, Puzzle, Value};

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

#[test]
fn a_state_gives_the_variables_of_maps_and_pieces() {
    let text = "tile '.'
        piece hero { var seen: set of dir = {} }
        pieces foes { var hp: 1..3 = 3 }
        var awake: bool = true
        var pegs: map of 1..2 to list of 1..3 limit 2 = {1: [3], other: []}
        move strike { remove first(foes((1, 2))); hero.seen += E; pegs[2] += 1 }
        grid 1 x 3 of '.'
        start (1, 1); start foes at (1, 3) with hp = 1; start foes at (1, 2)
        goal foes == {} and awake";
    let puzzle = Puzzle::parse("a.maze", text);
    let state = puzzle.levels()[0].start().moves().unwrap().remove(0).make();
    let variables = state.variables();
    let named: Vec<_> = variables
        .iter()
        .map(|var| (var.name(), var.value().clone()))
        .collect();
    let expected = [
        ("awake", Value::Bool(true)),
        ("pegs[1]", Value::List(vec![Value::Int(3)])),
        ("pegs[2]", Value::List(vec![Value::Int(1)])),
        ("hero.seen", Value::Set(vec![Value::Written("E".into())])),
        ("foes((1, 3)).hp", Value::Int(1)),
    ];
    assert_eq!(named, expected);
}
