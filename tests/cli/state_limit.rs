//! `--max-states` is held within a tenth, however fast the layers of a search grow.

use serde_json::{Value, json};

use crate::harness::*;

/// Its layers have 1, 48, 1,128, 17,296, 194,580 and 1,712,304 states.
fn lights(cost: &str) -> String {
    format!(
        "board none
        var bits: set of 1..48 = {{}}
        move light(n: 1..48) cost {cost} {{ bits += n }}
        goal sum(n in bits: n * n) % 100003 == 99991 and count(bits) > 20\n"
    )
}

/// The result of a search that must end at the limit, and within a tenth of it.
#[track_caller]
fn stopped(text: &str, limit: u64, more: &[&str]) -> Value {
    let args = ["solve", "-", "--json", "--max-states", &limit.to_string()];
    let result = maze_with(&[&args, more].concat(), text)
        .exits(3)
        .records("result")
        .remove(0);
    assert_eq!(result["limit"], "states", "{result}");
    let seen = result["states_seen"].as_u64().unwrap();
    assert!((limit..=limit + limit / 10).contains(&seen), "{seen} for {limit}");
    result
}

#[test]
#[ignore = "long"]
fn a_wide_layer_is_left_unfinished_on_any_number_of_threads() {
    // The whole of the sixth layer would not fit in this memory.
    for cost in ["1", "0", "3", "1000"] {
        let results = ["1", "3"].map(|threads| {
            let more = ["--blind", "--threads", threads, "--max-memory", "60M"];
            stopped(&lights(cost), 220_000, &more)
        });
        assert_eq!(results[0], results[1]);
    }
}

#[test]
fn small_limits_hold_whatever_the_moves_cost() {
    for cost in ["1", "n", "n % 2"] {
        for limit in [1, 9, 50, 1200] {
            // Otherwise most of the time would go into looking for some route.
            stopped(&lights(cost), limit, &["--blind"]);
        }
    }
}

#[test]
fn an_unfinished_layer_rules_nothing_out() {
    let text = lights("1").replace("goal ", "goal bits == {47, 48} or ");
    assert_eq!(stopped(&text, 1000, &[])["ruled_out"], 1);
    // With a tenth more, there is room for all 1,177 states up to the goal's cost.
    maze_with(&["solve", "-", "--max-states", "1070"], &text)
        .exits(0)
        .prints("cost 2");
    stopped(&text, 1069, &[]);
}

#[test]
fn bit_planes_hold_the_limit() {
    let text = format!("{WALKER}grid 300 x 300 of '.'; start (150, 150); goal (1, 1)");
    for limit in [6, 30, 62, 5000] {
        assert_eq!(stopped(&text, limit, &["--stats"])["stats"]["storage"], "planes");
    }
}

#[test]
#[ignore = "long"]
fn a_search_under_a_bound_holds_the_limit() {
    let result = stopped(crate::limits::HUGE, 700_000, &["--stats"]);
    assert!(number(&result["stats"]["bound"]["tables"]) > 0, "{result}");
}

#[test]
fn every_command_holds_the_limit() {
    for command in ["test", "analyze"] {
        let run = maze_with(&[command, "-", "--max-states", "2000"], lights("1"));
        run.exits(3).prints("2,200 states seen");
    }
    maze_with(&["draw", "-", "--format", "dot", "--max-states", "2000"], lights("1"))
        .exits(3)
        .complains("2,200 states seen");
}

#[test]
#[ignore = "long"]
fn threads_do_not_decide_between_an_error_and_the_limit() {
    let text = lights("1")
        + "move fail { require bits == {45, 46, 47, 48}; require 1 / (count(bits) - 4) > 0 }";
    let mut statuses = Vec::new();
    for limit in ["213100", "2000000"] {
        let outputs = ["1", "3"].map(|threads| {
            let args = ["--blind", "--max-states", limit, "--threads", threads];
            maze_with(&[&["solve", "-", "--json"], &args[..]].concat(), &text)
        });
        assert_eq!(outputs[0].out, outputs[1].out);
        statuses.push(outputs[0].records("result")[0]["status"].clone());
    }
    assert_eq!(json!(statuses), json!(["limit", "error"]));
}
