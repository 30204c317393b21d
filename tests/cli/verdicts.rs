//! Puzzles whose rules change their ways after the states from which a bound is guessed, with the
//! thresholds that the binary ships with.

use serde_json::{Value, json};

use crate::harness::*;

/// `held` has one member in the first 250,000 states, and can gain a second later.
const TWO_KEYS: &str = "board none
    var held: set of 1..4 = {1}
    var x: 0..999 = 0
    var y: 0..999 = 0
    var open: bool = false
    move right { x += 1 }
    move up { y += 1 }
    move trade(a: held, b: 1..4) { require b not in held; held -= a; held += b }
    move buy(b: 1..4) { require x + y >= 500; held += b }
    move unlock { require 1 in held and 2 in held; open = true }
    goal open\n";

fn result(text: &str) -> Value {
    maze_with(&["solve", "--json", "--stats", "-"], text)
        .exits(0)
        .records("result")
        .remove(0)
}

#[test]
#[ignore = "long"]
fn a_set_that_grows_late_opens_its_gate() {
    assert_eq!(result(TWO_KEYS)["cost"], json!(502));
    let with_a_dear_way = format!("{TWO_KEYS} move force cost 2000 {{ open = true }}");
    assert_eq!(result(&with_a_dear_way)["cost"], json!(502));
}

#[test]
#[ignore = "long"]
fn a_symbol_that_is_delivered_late_opens_its_gate() {
    let text = "tile '.'; piece you; start (3, 3); var open: bool = false; goal open
        tile 'o' is crate
        move walk(d: dir) {
            if you + d in crate { require you + d * 2 not in crate; swap you + d, you + d * 2 }
            step you d
        }
        move lever { require you == (rows, cols); (1, 1).symbol = 'o' }
        move unlock { require (1, 1) in crate and (1, 2) in crate; open = true }";
    let mut rows = vec![".".repeat(30); 30];
    rows[1].replace_range(1..2, "o");
    let grid = format!("grid \"\"\"\n{}\n\"\"\"", rows.join("\n"));
    assert_eq!(result(&format!("{text}\n{grid}"))["cost"], json!(60));
}

#[test]
#[ignore = "long"]
fn any_number_of_flags_may_guard_most_moves() {
    for count in [7, 8, 12] {
        let each = |template: &str, between: &str| {
            let parts = (0..count).map(|flag| template.replace('#', &format!("flag{flag}")));
            parts.collect::<Vec<_>>().join(between)
        };
        let text = format!(
            "board none; var x: 0..999 = 0; var y: 0..999 = 0; {}
            def quiet = not ({})
            move right {{ require quiet; x += 1 }}
            move up {{ require quiet; y += 1 }}
            move ring {{ require x == 5 and y == 5; {} }}
            goal x == 500 and y == 500",
            each("var #: bool = false", "; "),
            each("#", " or "),
            each("# = true", "; "),
        );
        assert_eq!(result(&text)["cost"], json!(1000));
    }
}

#[test]
fn an_error_is_reported_alike_with_a_bound_and_without() {
    let text = "board none; var x: 0..1399 = 0; var y: 0..1399 = 0; var z: 0..1 = 0
        move right { x += 1; if x == 1000 and y == 5 { z = 1 / z } }
        move up { require x < 10 or y > 1200; y += 1 }
        move east { require y < 1200 and x >= 10; x += 1 }
        goal x == 1300 and y == 1300";
    let bounded = maze_with(&["solve", "-"], text)
        .exits(1)
        .complains("division-by-zero");
    let blind = maze_with(&["solve", "--blind", "-"], text).exits(1);
    assert_eq!(bounded.err, blind.err);
}

#[test]
#[ignore = "long"]
fn of_many_errors_at_one_cost_that_of_the_first_route_is_shown() {
    // Each of some 800 states at that cost takes ten million rounds to be called endless.
    let text = "board none; var x: 0..99 = 0; var y: 0..99 = 0; var z: 0..99 = 0; goal x == 99
        move a { x += 1 }
        move b { y += 1 }
        move c { z += 1 }
        after { while x + y + z == 41 and y > 1 { } }";
    maze_with(&["solve", "-"], text)
        .exits(1)
        .complains("endless-loop")
        .complains("moves: a x39 b");
}

#[test]
#[ignore = "long"]
fn an_error_that_is_proved_impossible_costs_no_bound() {
    let text = "board none; var x: 0..999 = 0; var y: 0..999 = 0; var pace: 0..2 = 1
        move right { x += 2 / pace }
        move up { y += 1 }
        move shift { pace = 3 - pace }
        goal x == 900 and y == 900";
    let result = result(text);
    assert_eq!(result["cost"], json!(1350));
    assert_eq!(result["stats"]["bound"]["least_cost"], json!(1350));
}

#[test]
fn a_piece_may_leave_its_row_in_a_late_round_of_a_loop() {
    let text = "tile '.'; grid 9 x 9 of '.'; piece red; piece blue
        start red at (1, 1); start blue at (2, 5)
        move slide(car: {red, blue}, d: {E, W}) { step car d }
        move wind {
            var round = 0
            var trail: list of int = []
            while round < 70 { round += 1; trail = [round]; if round == 70 { step red S } }
        }
        goal red == (3, 2)";
    assert_eq!(result(text)["cost"], json!(3));
}

#[test]
fn a_set_that_is_too_large_to_list_is_reported_by_compiled_rules_too() {
    let text = "board none; var x: 0..99 = 0; var y: 0..99 = 0; goal x == 9 and y == 9
        move right { x += 1; if x == 5 { require count({1, 2} - ((1..x * 10000000) + {0})) >= 0 } }
        move up { y += 1 }";
    maze_with(&["solve", "-"], text).exits(1).complains("too-large");
}

#[test]
#[ignore = "long"]
fn no_table_is_built_whose_steps_far_outnumber_the_states() {
    let text = "board none; var x: 0..999 = 0; var y: 0..999 = 0; goal x == 900 and y == 900
        move right { x += 1 }
        move up { y += 1 }
        move reset { x = 0; y = 0 }";
    let result = result(text);
    assert_eq!(result["cost"], json!(1800));
    // A table of both counters has a million entries, and as many steps for `reset`.
    assert!(result["stats"]["bound"]["entries"].as_u64().unwrap() < 1_000_000, "{result}");
}

#[test]
fn a_variable_that_may_jump_to_any_value_gets_no_table() {
    let text = "board none; var x: 0..1499 = 0; var y: 0..999 = 0; goal x == 1400 and y == 999
        move right { x += 1 }
        move up { y += 1 }
        move warp(to: 0..1499) { require y == 999; x = to }";
    let result = maze_with(&["solve", "--json", "--max-memory", "200M", "-"], text).exits(0);
    assert_eq!(result.column("result", "cost"), json!([1000]));
}

#[test]
fn an_overflow_on_some_cells_is_reported_on_a_board_of_any_size() {
    for side in [45, 50] {
        let text = format!(
            "tile '.'; piece p; grid {side} x {side} of '.'; start (1, 1); goal ({side}, {side})
            move go(d: dir) {{ step p d; let _far = p + (9223372036854775770, 0) }}"
        );
        maze_with(&["solve", "-"], text).exits(1).complains("overflow");
    }
}
