//! `maze test` on `expect` lines that do not hold, and `check` on those that are ill-formed.
//! `tests/conformance/valid/expects.maze` has the ones that hold.

use serde_json::{Value, json};

use crate::harness::*;

const RULES: &str = "tile '.'; tile '!' is pit; tile '@' holds you; tile 'o' holds coins
piece you; pieces coins; var steps: 0..9 = 0; var lit: bool = false
move walk(d: dir) { step you d; steps += 1 }
move flip { lit = not lit }
move share(n: 1..you.col) { steps = steps / n }
lose you in pit because \"It is deep.\"
goal (1, 4)
grid \"\"\"\n@...\n!.o.\n\"\"\"\n";

const FAULTY: &str = "move crash { steps = 1 / steps }";

fn tested(lines: &str) -> Run {
    maze_with(&["test", "--json", "-"], format!("{RULES}{lines}\n"))
}

/// The one error that a command gives for a line, and the text that it points at.
fn only_error(command: &str, line: &str) -> (Value, String) {
    let run = maze_with(&[command, "--json", "-"], format!("{RULES}{line}\n")).exits(1);
    let mut errors = run.records("diagnostic");
    errors.retain(|found| found["severity"] == "error");
    assert_eq!(errors.len(), 1, "{line}: {errors:?}");
    let error = errors.remove(0);
    assert_eq!(number(&error["line"]) as usize, RULES.lines().count() + 1, "{line}");
    assert!(error["help"].is_string(), "{line}");
    let columns = number(&error["column"]) as usize - 1..number(&error["end_column"]) as usize - 1;
    (error, line[columns].to_owned())
}

#[test]
fn a_line_that_fails_points_at_its_move_and_says_why() {
    for [line, place, reason] in [
        [r#"expect wins "walk(E) walk(N)""#, "walk(N)", "refuses move 2"],
        [r#"expect wins "flip x3 walk(S)""#, "walk(S)", "is lost by move 4"],
        [r#"expect wins "walk(E) x2""#, "walk(E)", "is not won after 2 moves"],
        [r#"expect wins "walk(E) x3 flip""#, "flip", "is already won before move 4"],
        [r#"expect wins "share(2)""#, "share(2)", "does not offer move 1"],
        [r#"expect refused "flip walk(E)""#, "walk(E)", "allows move 2"],
        [r#"expect refused "walk(N) flip""#, "walk(N)", "refuses move 1"],
        [r#"expect refused "walk(E) x4""#, "walk(E)", "is already won before move 4"],
        [r#"expect lit and steps == 2 after "flip walk(E)""#, "steps == 2", "after 2 moves"],
        ["expect cost 4..9", "expect cost 4..9", "can be solved at cost 3"],
        ["expect needs flip", "expect needs flip", "can be solved without `flip`"],
        ["expect needs coins", "expect needs coins", "can be solved without `coins`"],
    ] {
        let (error, pointed_at) = only_error("test", line);
        assert_eq!(error["code"], "failed-expect", "{line}");
        assert_eq!(pointed_at, place, "{line}");
        assert!(error["message"].as_str().unwrap().ends_with(reason), "{line}: {error}");
    }
}

#[test]
fn a_failure_shows_the_reason_and_the_values() {
    let text = |line| maze_with(&["test", "-"], format!("{RULES}{line}\n")).exits(1);
    text(r#"expect wins "walk(S)""#).complains("It is deep");
    text(r#"expect steps == 2 after "walk(E)""#).complains("`steps` is 1");
    text("expect needs flip").complains("walk(E) walk(E) walk(E)");
}

#[test]
fn check_finds_moves_that_no_state_could_have() {
    for [line, place, code] in [
        [r#"expect wins "flip wlak(E)""#, "wlak(E)", "unknown-move"],
        [r#"expect wins "leave(E)""#, "leave(E)", "unknown-move"],
        [r#"expect wins "walk""#, "walk", "wrong-arguments"],
        [r#"expect refused "flip(1)""#, "flip(1)", "wrong-arguments"],
        [r#"expect refused "walk(1)""#, "walk(1)", "wrong-type"],
        [r#"expect refused "share(01)""#, "share(01)", "wrong-type"],
        [r#"expect wins "walk(E flip""#, "walk(E flip", "unclosed"],
        [r#"expect wins "flip x99999999999999999999""#, "x99999999999999999999", "too-large"],
        [r#"expect refused "flip x0""#, r#"expect refused "flip x0""#, "unknown-move"],
        ["expect needs you", "you", "unknown-name"],
    ] {
        let (error, pointed_at) = only_error("check", line);
        assert_eq!(error["code"], code, "{line}");
        assert_eq!(pointed_at, place, "{line}");
    }
}

#[test]
fn an_error_in_the_rules_is_no_refusal() {
    let run = tested(&format!("{FAULTY}; expect refused \"crash\"")).exits(1);
    assert!(run.out.contains("division-by-zero"));
    assert_eq!(run.column("test", "passed"), json!([false]));
}

#[test]
fn lines_with_moves_get_no_search() {
    // A search would meet the division by zero.
    let run = tested(&format!("{FAULTY}; expect wins \"walk (E)walk(E) x2\"")).exits(0);
    assert_eq!(run.column("test", "status"), json!(["replayed"]));
}

#[test]
fn a_huge_count_of_moves_that_go_round_is_not_run() {
    tested(r#"expect lit after "flip x1000000001""#).exits(0);
    tested(r#"expect not lit after "flip x1000000000""#).exits(0);
    let (error, _) = only_error("test", r#"expect wins "flip x1000000000 walk(N)""#);
    assert!(error["message"].as_str().unwrap().ends_with("move 1,000,000,001"));
}

#[test]
fn an_unsolvable_level_needs_nothing() {
    let text = "board none; var n: 0..1 = 0; move up { n += 1 }; goal n == 2; expect needs up";
    maze_with(&["test", "-"], text).exits(1).complains("is unsolvable");
}
