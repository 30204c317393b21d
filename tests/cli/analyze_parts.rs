//! What `analyze` says of a level's parts and its essentially different solutions, and its table.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::harness::*;

const YARD: &str = "tile '.'; tile '#' wall; tile '@' holds you; tile 'X' is out; piece you solid
    move walk(d: dir) { step you d }\n";

fn level(rules: &str, rows: &[&str]) -> String {
    format!("{YARD}{rules}\ngrid \"\"\"\n{}\n\"\"\"\n", rows.join("\n"))
}

fn record(text: &str) -> Value {
    maze_with(&["analyze", "--json", "-"], text)
        .exits(0)
        .records("analysis")
        .remove(0)
}

/// The status and the cost without the first part of a name.
fn without(text: &str, name: &str) -> Value {
    let found = record(text);
    let parts = found["parts"].as_array().unwrap();
    let part = parts.iter().find(|part| part["name"] == name).expect(name);
    json!([part["status"], part["cost"]])
}

fn distinct(text: &str) -> Value {
    let found = record(text);
    json!([found["distinct_solutions"], found["distinct_is_exact"]])
}

#[test]
fn idle_groups_and_members_are_named() {
    let rules = "tile 'o' holds barrels; pieces barrels solid; goal out";
    maze_with(&["analyze", "-"], level(rules, &["@.X", "o.o"]))
        .prints("without `barrels`  the same cost: not needed");
    maze_with(&["analyze", "-"], level(rules, &["@oX.", "....", "o..o"]))
        .prints("without `barrels`  cheaper: cost 2")
        .prints("idle `barrels`     2 of 3, each by itself: (3, 1) (3, 4)");
}

#[test]
fn a_level_without_its_boxes_is_won_at_the_start() {
    maze_with(&["analyze", "-"], maze(&["example", "sokoban"]).out)
        .prints("without `boxes`    won at the start");
}

#[test]
fn a_named_piece_takes_its_rules_with_it() {
    let guards = "tile 'a' holds ann; tile 'b' holds bob; piece ann; piece bob; goal out
        after { let d = first(d in {N, S}: distance(ann + d, you) >= 0); try { step ann d } }
        lose you == bob or distance(you, ann) == 0";
    let text = level(guards, &["@bX.a", "...##"]);
    assert_eq!(without(&text, "ann"), json!(["solved", 4]));
    assert_eq!(without(&text, "bob"), json!(["solved", 2]));

    let beacon = "tile 'a' holds ann; piece ann; goal you.col == ann.col";
    assert_eq!(without(&level(beacon, &["@.a"]), "ann"), json!(["undefined", null]));
}

#[test]
fn a_missing_piece_takes_no_other_danger_with_it() {
    let without_ann = |rules: &str| {
        let guards = "tile 'a' holds ann; tile 'b' holds bob; piece ann; piece bob; goal out
            def near(p: piece) = distance(you, p) == 0";
        without(&level(&format!("{guards}; {rules}"), &["@bX.a", "...##"]), "ann")
    };
    for rules in [
        "lose you in {ann, bob}",
        "lose any(g in {ann, bob}: g == you)",
        "lose near(ann) and you.row == 1 or near(bob)",
        "lose you == bob and you != ann",
        "lose you == bob or ann not in cell",
        "lose you == bob; move nod(g: {ann, bob}) { require g == you }",
    ] {
        assert_eq!(without_ann(rules), json!(["solved", 4]), "{rules}");
    }
    for rules in [
        "def caught = near(ann) or near(bob); lose caught",
        "lose you == bob and distance(you, ann) > 1",
        "lose you in around(ann) + {(1, 2)}",
        "action both(p: piece, q: piece) { step p E; try { step q W } }; move go { both(you, ann) }",
    ] {
        assert_eq!(without_ann(rules), json!(["undefined", null]), "{rules}");
    }
}

#[test]
fn a_kind_of_tile_leaves_what_at_gave_its_only_cell() {
    let rules = "tile '~' doors S; at (1, 3) is home; goal home";
    assert_eq!(without(&level(rules, &["@.~", "..."]), "'~'"), json!(["solved", 2]));
}

#[test]
fn scenery_goes_from_the_picture_of_the_goal_too() {
    let rules = "tile '*'; move paint { you.symbol = '*' }\ngoal grid \"\"\"\n.#*\n...\n\"\"\"";
    assert_eq!(without(&level(rules, &["@#.", "..."]), "'#'"), json!(["solved", 3]));
}

#[test]
fn nothing_is_claimed_where_a_frozen_constant_would_change() {
    let rules = "tile 'a' holds ann; piece ann { var mark: cell = (1, 1) }; goal out
        after { ann.mark = you.cell }";
    assert_eq!(without(&level(rules, &["@#X", "..a"]), "'#'"), json!(["undefined", null]));

    let rules = "tile 'o' holds rocks; pieces rocks; goal you in out and toll[1] == 2
        var toll: map of 1..2 to 0..9 = count(rocks)";
    assert_eq!(without(&level(rules, &["@.X", "o.o"]), "rocks"), json!(["undefined", null]));
}

#[test]
fn expect_needs_keeps_the_constants_that_read_a_group() {
    let rules = "tile 'o' holds rocks; pieces rocks; var left: 0..9 = count(rocks); goal left == 0
        after { for r in rocks(you) { remove r; left -= 1 } }; expect needs rocks";
    let text = level(rules, &["@oo"]);
    maze_with(&["test", "-"], text.as_str()).exits(0);
    assert_eq!(without(&text, "rocks"), json!(["solved", 0]));
}

#[test]
fn a_move_of_a_missing_piece_is_no_way_to_wait() {
    let rules = "tile 'a' holds ann; piece ann; move shoo(d: dir) { step ann d }
        var tick: bool = false; after { tick = not tick }; goal you in out and not tick";
    assert_eq!(without(&level(rules, &["@X", "a."]), "ann"), json!(["unsolvable", null]));
}

#[test]
fn a_tag_takes_its_wall_with_it_but_no_other_tag() {
    let rules = "tile 'o' { wall; is barrel }; look barrel color \"red\"; goal out";
    assert_eq!(without(&level(rules, &["@oX", "..."]), "barrel"), json!(["solved", 2]));

    let rules =
        "tile '~' is ice; at (1, 3) is out; after { require you.col > 0 or you in ice }; goal out";
    assert_eq!(without(&level(rules, &["@~~."]), "ice"), json!(["solved", 2]));
}

#[test]
fn variables_are_worked_out_again_and_other_constants_are_not_guessed() {
    let rules = "tile 'F' is spark; var fire: set of cell = spark; lose you in fire; goal out";
    assert_eq!(without(&level(rules, &["@FX", "..."]), "spark"), json!(["solved", 2]));

    let rules = "var seen: set of cell = {}; after { seen += you.cell }; goal out";
    assert_eq!(without(&level(rules, &["@#X", "..."]), "'#'"), json!(["solved", 2]));

    let rules = "tile 'F' is spark; tile 'X' burns = spark; lose you in (1, 3).burns; goal out";
    assert_eq!(without(&level(rules, &["@FX", "..."]), "spark"), json!(["undefined", null]));
}

#[test]
fn expect_needs_takes_a_tag() {
    let rules =
        "tile '=' is raft; lose you.col == 2 and you not in raft; goal out; expect needs raft";
    maze_with(&["test", "-"], level(rules, &["@=X"])).exits(0);
    maze_with(&["test", "-"], level(rules, &["=.@X"]))
        .exits(1)
        .complains("can be solved without `raft`");
}

#[test]
fn a_huge_lesser_level_is_given_up_on_without_failing() {
    let rules =
        "tile 'o' holds pups; pieces pups; move call(p: pups, d: dir) { step p d }; goal out";
    let rows = ["@..........X", "############", "o#o#o#o#o#o#", "############"];
    maze_with(&["analyze", "-"], level(rules, &rows))
        .exits(0)
        .prints("without '#'        no dearer; the search stopped at");
}

#[test]
fn a_member_in_the_way_is_known_not_to_be_idle_without_a_search() {
    let rules = "tile 'o' holds logs; pieces logs solid; goal out
        move chop(log: logs) { require distance(you, log) == 1; remove log }";
    maze_with(&["analyze", "-"], level(rules, &[&format!("@{}X", "o".repeat(60))]))
        .prints("none of 60\n");
}

#[test]
fn ways_across_a_room_are_one_and_ways_round_a_pillar_two() {
    let room = format!("{WALKER}grid 40 x 40 of '.'; start (1, 1); goal (40, 40)");
    assert_eq!(distinct(&room), json!(["1", true]));
    maze_with(&["analyze", "-"], level("goal out", &["@...", ".#..", "....", "...X"]))
        .prints("best solutions     8; essentially different: 2");
}

#[test]
fn two_roads_of_one_length_are_different() {
    let text = "board none; var at: 0..3 = 0; goal at == 3
        move go(to: 1..3) { require (to == 3) == (at > 0); at = to }";
    assert_eq!(distinct(text), json!(["2", true]));
}

#[test]
fn the_count_of_distinct_solutions_may_be_huge() {
    let forks = |count| {
        format!(
            "board none; var n: 0..{count} = 0; var side: 0..2 = 0; goal n == {count}
            move fork(to: 1..2) {{ require side == 0; side = to }}
            move join {{ require side > 0; side = 0; n += 1 }}"
        )
    };
    assert_eq!(distinct(&forks(50)), json!([(1u64 << 50).to_string(), true]));
    assert_eq!(distinct(&forks(70)), json!([u64::MAX.to_string(), false]));
}

#[test]
fn a_table_of_the_levels_comes_first_and_fits() {
    let long_name = "迷路".repeat(40);
    let text = format!(
        "{WALKER}start (1, 1); move wait {{ }}
        level \"{long_name}\" {{ grid 2 x 2 of '.'; goal (2, 2) }}
        level \"shut\u{1b}\" {{ grid 1 x 2 of '.'; at (1, 2) wall; goal p.col == 2 }}
        level \"large\" {{ grid 99 x 99 of '.'; goal (99, 99) }}"
    );
    let run = maze_with(&["analyze", "-", "--max-states", "100"], text).exits(3);
    let table: Vec<&str> = run.out.lines().take(4).collect();
    let words = |line: usize| table[line].split_whitespace().collect::<Vec<_>>();
    assert_eq!(words(0), ["level", "cost", "solutions", "difficulty", "states", "traps", "idle"]);
    assert_eq!([1, 2, 4, 5, 6].map(|column| words(1)[column]), ["2", "1", "4", "0", "wait"]);
    assert_eq!(words(2), ["shut␛", "unsolvable", "0", "-", "1", "1"]);
    assert_eq!(words(3)[1], "limit");
    assert_eq!(table[0].width(), table[1].width());
    assert!(table[1].width() <= 100);
}
