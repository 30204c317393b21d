//! `analyze`. The library's property tests hold its figures against brute force.

use serde_json::json;

use crate::harness::*;

fn analyze(text: String, more: &[&str]) -> serde_json::Value {
    maze_with(&[&["analyze", "--json", "-"], more].concat(), text)
        .exits(0)
        .records("analysis")
        .remove(0)
}

#[test]
fn the_count_outgrows_64_bits() {
    let found = analyze(format!("{WALKER}grid 40 x 40 of '.'; start (1, 1); goal (40, 40)"), &[]);
    assert_eq!(found["solutions"], "27217014869199032015600");
    assert_eq!(found["states"], 1600);
}

#[test]
fn all_lists_the_best_solutions_in_order() {
    let found =
        analyze(format!("{WALKER}grid 2 x 3 of '.'; start (1, 1); goal (2, 3)"), &["--all", "2"]);
    assert_eq!(
        found["all"],
        json!([["walk(E)", "walk(E)", "walk(S)"], ["walk(E)", "walk(S)", "walk(E)"]])
    );
}

#[test]
fn a_pit_is_a_trap_and_a_shortcut_is_needed() {
    let text = format!(
        "{WALKER}tile 'o' turns none\nmove leap {{ require p == (1, 3); p = (1, 5) }}\ngrid \"\"\"\n.....#.\n#o#####\n\"\"\"\nstart (1, 1); goal (1, 5)"
    );
    let found = analyze(text.clone(), &[]);
    let fields =
        ["cost", "traps", "trap_moves", "forced_moves", "decisions", "unreached", "revisited"]
            .map(|name| found[name].clone());
    assert_eq!(json!(fields), json!([3, 1, ["walk(E)", "walk(S)"], 1, 2, [[1, 7]], []]));
    maze_with(&["analyze", "-"], text)
        .prints("without `walk`     unsolvable")
        .prints("without `leap`     dearer: cost 4");
}

#[test]
fn an_error_beyond_the_solution_is_a_warning() {
    let text = format!(
        "{WALKER}after {{ require 1 / (5 - p.col) < 9 }}\ngrid 1 x 5 of '.'; start (1, 2); goal (1, 1)"
    );
    maze_with(&["analyze", "-"], text)
        .exits(0)
        .complains("warning[division-by-zero]");
}
