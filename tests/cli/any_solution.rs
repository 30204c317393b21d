//! Routes that are not proved best: `--any`, `--within`, and all that settles for one.

use mazelang::{Hints, Limits, Outcome, Puzzle};
use serde_json::{Value, json};

use crate::harness::*;
use crate::limits::HUGE;

/// Enough states to earn a bound that guides a route through `HUGE`, and far too few to prove the best.
const STATES: u64 = 700_000;

fn on_hard_level(args: &[&str]) -> Run {
    maze_with(&[args, &["-", "--max-states", &STATES.to_string()]].concat(), HUGE)
}

/// The cost at which `verify` finds that a report's moves win.
fn verified_cost(report: &str) -> u64 {
    let args = ["verify", "-", "--json", "--max-states", "1", "--moves", report];
    let run = maze_with(&args, HUGE).exits(0);
    number(&run.records("verification")[0]["cost"])
}

fn result(run: &Run) -> Value {
    run.records("result").remove(0)
}

#[test]
fn a_small_level_is_proved_whatever_is_asked() {
    let solve =
        |more: &[&str]| maze(&[&["solve", "examples/theseus.maze"], more].concat()).exits(0);
    assert_eq!(solve(&["--any"]).out, solve(&[]).out);
    assert_eq!(solve(&["--within", "2"]).out, solve(&[]).out);
    let walled_in = format!("{WALKER}grid \"\"\"\n.#.\n\"\"\"\nstart (1, 1)\ngoal (1, 3)");
    let run = maze_with(&["solve", "-", "--any", "--json"], walled_in).exits(0);
    assert_eq!(result(&run)["status"], "unsolvable");
}

#[test]
fn a_factor_is_a_number_of_at_least_one() {
    let solve = |more: &[&str]| maze(&[&["solve", "examples/theseus.maze"], more].concat());
    for factor in ["0.99", "0", "-2", "NaN", "inf", "50%", ""] {
        solve(&["--within", factor])
            .exits(2)
            .complains("a number of at least 1");
    }
    solve(&["--within", "1"]).exits(0);
    solve(&["--within", "2", "--any"])
        .exits(2)
        .complains("cannot be used with");
}

#[test]
fn any_gives_a_route_that_wins_and_what_is_ruled_out() {
    let run = on_hard_level(&["solve", "--any", "--json"]).exits(0);
    let found = result(&run);
    assert_eq!(found["status"], "found");
    assert!(number(&found["ruled_out"]) < number(&found["cost"]));
    assert_eq!(verified_cost(&run.out), number(&found["cost"]));
}

#[test]
#[ignore = "long"]
fn the_text_gives_the_cost_and_the_least_that_the_best_can_be() {
    let found = result(&on_hard_level(&["solve", "--any", "--json"]));
    let cost = number(&found["cost"]);
    let least = number(&found["ruled_out"]) + 1;
    let run = on_hard_level(&["solve", "--any"])
        .exits(0)
        .prints(&format!("cost {cost}; the best is at least {least}\n"));
    assert_eq!(verified_cost(&run.out), cost);
}

#[test]
#[ignore = "long"]
fn within_keeps_to_its_factor() {
    let run = maze_with(&["solve", "-", "--json", "--within", "2"], HUGE).exits(0);
    let found = result(&run);
    assert_eq!(found["status"], "found");
    assert!(number(&found["cost"]) <= 2 * (number(&found["ruled_out"]) + 1), "{found}");
    assert_eq!(verified_cost(&run.out), number(&found["cost"]));
}

#[test]
#[ignore = "long"]
fn a_limit_comes_with_the_route_that_was_found() {
    let run = on_hard_level(&["solve", "--json"]).exits(3);
    let stopped = result(&run);
    assert_eq!(stopped["status"], "limit");
    assert_eq!(*field(&stopped, "cost"), json!(null));
    let cost = number(&stopped["found"]["cost"]);
    assert_eq!(verified_cost(&run.out), cost);

    let run = on_hard_level(&["solve"])
        .exits(3)
        .prints(&format!("found so far: cost {cost}; the best is at least"));
    assert_eq!(verified_cost(&run.out), cost);
}

#[test]
#[ignore = "long"]
fn a_picture_says_that_its_route_is_not_proved_best() {
    let run = on_hard_level(&["draw", "--solution", "--format", "svg"]).exits(0);
    assert!(
        texts_of(&run.out)
            .iter()
            .any(|text| text.ends_with(", not proved best"))
    );
    on_hard_level(&["draw", "--format", "booklet"])
        .exits(0)
        .prints("Best known: ")
        .prints(" moves, not proved best");
}

#[test]
#[ignore = "long"]
fn the_library_settles_only_when_it_is_asked_to() {
    let puzzle = Puzzle::parse("a.maze", HUGE);
    let level = &puzzle.levels()[0];
    let limits = Limits::default().max_states(STATES);
    assert!(matches!(level.solve(limits), Outcome::Stopped(_)));
    for outcome in
        [level.solve_any(limits), level.solve_within(9.0, limits), level.solve_or_settle(limits)]
    {
        let Outcome::Found(found) = outcome else { panic!("{outcome:?}") };
        assert!(found.ruled_out().unwrap() < found.cost());
        assert_eq!(verified_cost(&found.moves().collect::<Vec<_>>().join(" ")), found.cost());
    }
}

#[test]
#[ignore = "long"]
fn each_hint_brings_the_goal_nearer() {
    let puzzle = Puzzle::parse("a.maze", HUGE);
    let mut state = puzzle.levels()[0].start();
    let mut hints = Hints::default();
    let mut limits = Limits::default().max_states(STATES);
    let mut cost_before = u64::MAX;
    let mut was_best = Vec::new();
    while !state.is_goal().unwrap() {
        let outcome = hints.route_from(&state, limits);
        let (cost, first) = match &outcome {
            Outcome::Solved(best) => (best.cost(), best.moves().next().unwrap()),
            Outcome::Found(found) => (found.cost(), found.moves().next().unwrap()),
            _ => panic!("{outcome:?}"),
        };
        assert!(cost < cost_before);
        cost_before = cost;
        was_best.push(matches!(outcome, Outcome::Solved(_)));
        let mut moves = state.moves().unwrap().into_iter();
        state = moves.find(|next| next.to_string() == first).unwrap().make();
        // This is too few to find a route afresh.
        limits = limits.max_states(500);
    }
    was_best.dedup();
    assert_eq!(was_best, [false, true]);
}
