//! Searches that are long enough to get a bound, and what is said of them.

use serde_json::Value;

use crate::harness::*;

const HARD_TILES: &str = "97531\n.8642\n";

fn solve(example: &str, board: &str, more: &[&str]) -> Run {
    let rules = format!("examples/{example}.maze");
    maze_with(&[&["solve", &rules, "--grids", "-"], more].concat(), board)
}

fn result(board: &str, more: &[&str]) -> Value {
    solve("sliding-tiles", board, &[&["--json", "--stats"], more].concat())
        .records("result")
        .remove(0)
}

#[test]
#[ignore = "long"]
fn a_bound_saves_states_and_changes_no_move() {
    let bounded = result(HARD_TILES, &[]);
    let blind = result(HARD_TILES, &["--blind"]);
    assert_eq!(bounded["status"], "solved");
    assert_eq!(bounded["moves"].as_array().unwrap(), blind["moves"].as_array().unwrap());
    assert!(number(&bounded["stats"]["states"]) < number(&blind["stats"]["states"]));
    let least = bounded["stats"]["bound"]["least_cost"].as_u64().unwrap();
    assert!((1..=bounded["cost"].as_u64().unwrap()).contains(&least));
    assert_eq!(blind["stats"].get("bound"), Some(&Value::Null));
    solve("sliding-tiles", HARD_TILES, &["--stats"])
        .prints(&format!("bound: at least {least}, by"));
}

#[test]
fn a_short_search_builds_no_table() {
    assert_eq!(result("867\n254\n3.1\n", &[])["stats"].get("bound"), Some(&Value::Null));
}

#[test]
#[ignore = "long"]
fn a_limit_reports_what_the_bound_has_ruled_out() {
    let reversed = ".fed\ncba9\n8765\n4321\n";
    let bounded = result(reversed, &["--max-states", "700000"]);
    let blind = result(reversed, &["--max-states", "700000", "--blind"]);
    // The tiles' Manhattan distances add up to 58.
    assert!(number(&bounded["ruled_out"]) > 58, "{bounded}");
    assert!(number(&blind["ruled_out"]) < 20, "{blind}");
}

#[test]
fn a_box_in_a_corner_is_named() {
    solve("sokoban", "######\n#$  .#\n# $@.#\n#    #\n######\n", &[])
        .exits(0)
        .prints("One of `boxes`, at (2, 2), can never reach a cell where the goal allows it.");
}

#[test]
#[ignore = "long"]
fn a_limit_names_the_rule_that_is_too_large_to_unroll() {
    let text = "tile '.'; piece p; var n: 0..100000 = 0; grid 40 x 40 of '.'; start (1, 1); goal n < 0
        move walk(d: dir) { step p d; n += 1 }
        move stare { require n == 0; require any(a in cell: any(b in cell: a + (b - p) == p and b.row == n + 99)) }";
    maze_with(&["solve", "--max-states", "5", "-"], text)
        .exits(3)
        .prints("the search was slow, since `move stare` is too large to unroll");
}
