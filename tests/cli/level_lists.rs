//! `--level` with ranges and lists.

use serde_json::{Value, json};

use crate::harness::*;

const NAMES: [&str; 6] = ["shed", "two-way", "one, two", "1-2", "barn", "loft"];

fn file_of(names: &[&str]) -> String {
    let mut text = format!("{WALKER}grid 1 x 2 of '.'\nstart (1, 1)\ngoal (1, 2)\n");
    for name in names {
        text += &format!("level \"{name}\" {{}}\n");
    }
    text
}

fn solve(names: &[&str], values: &[&str]) -> Run {
    let mut args = vec!["solve", "-", "--json"];
    for value in values {
        args.extend(["--level", value]);
    }
    maze_with(&args, file_of(names))
}

#[track_caller]
fn chosen(values: &[&str]) -> Value {
    solve(&NAMES, values).exits(0).column("result", "level")
}

#[test]
fn ranges_and_lists_give_each_level_once_in_the_order_asked_for() {
    for range in ["4-6", "4..6", "4-", "4..", "4 - 6", "4,5-6", "4, barn, loft", "4..loft"] {
        assert_eq!(chosen(&[range]), json!(["1-2", "barn", "loft"]), "{range}");
    }
    assert_eq!(chosen(&["6,1", "barn", "5-6"]), json!(["loft", "shed", "barn"]));
}

#[test]
fn a_name_wins_whatever_is_in_it() {
    assert_eq!(chosen(&["1-2"]), json!(["1-2"]));
    assert_eq!(chosen(&["1..2"]), json!(["shed", "two-way"]));
    assert_eq!(chosen(&["one, two"]), json!(["one, two"]));
    assert_eq!(chosen(&["5,one, two,two-way"]), json!(["barn", "one, two", "two-way"]));
    assert_eq!(chosen(&["shed-two-way"]), json!(["shed", "two-way"]));
    let numbered = solve(&["31", "32", "33", "1"], &["32-33,1"]).exits(0);
    assert_eq!(numbered.column("result", "level"), json!(["32", "33", "1"]));
}

#[test]
fn a_wrong_range_or_list_is_wrong_usage() {
    let mistakes = [
        ("5-2", "the range `5-2` runs backward; write `2-5`"),
        ("2..7", "the range `2..7` needs level 7; the file has 6 levels"),
        ("0-3", "needs level 0; the file has 6 levels, counted from 1"),
        ("1-99999999999999999999999", "needs level 99999999999999999999999"),
        ("1,,2", "an empty item"),
        ("1,bran", "there is no level \"bran\"; did you mean \"barn\"?"),
    ];
    for (value, message) in mistakes {
        solve(&NAMES, &[value]).exits(2).complains(message);
    }
}

#[test]
fn only_the_chosen_levels_have_their_errors_reported() {
    let text = file_of(&NAMES) + "level \"bad\" { goal nowhere }\n";
    maze_with(&["check", "-", "--level", "1..6"], &text)
        .exits(0)
        .prints("6 levels");
    maze_with(&["check", "-", "--level", "6-7"], &text)
        .exits(1)
        .complains("nowhere");
}

#[test]
fn a_command_for_one_level_says_so() {
    let text = file_of(&NAMES);
    maze_with(&["verify", "-", "--moves", "E", "--level", "1..3"], &text)
        .exits(2)
        .complains("`verify` takes one level, but `--level` names 3");
    maze_with(&["generate", "-", "--vary", ".#", "--level", "1,5"], &text)
        .exits(2)
        .complains("`generate` takes one level, but `--level` names 2");
}
