//! `check`, `test` and diagnostics.

use serde_json::json;

use crate::harness::*;

#[test]
fn the_examples_and_the_valid_programs_pass() {
    maze(&["check", "--deny-warnings", "examples"]).exits(0);
    maze(&["test", "examples", "tests/conformance/valid"])
        .exits(0)
        .prints(" 0 failed");
}

#[test]
fn every_example_is_bundled() {
    let listed = maze(&["example", "--json"]).exits(0).records("example");
    assert_eq!(listed.len(), files("examples", "maze").len());
    for name in listed.iter().map(|record| record["name"].as_str().unwrap()) {
        assert_eq!(maze(&["example", name]).exits(0).out, read(format!("examples/{name}.maze")));
    }
    maze(&["example", "sokobon"])
        .exits(2)
        .complains("did you mean `sokoban`?");
}

#[test]
fn the_examples_are_listed_as_games_here_and_in_the_manual() {
    let list = maze(&["example"]).exits(0).out;
    let gallery = read("docs/gallery.md");
    for record in maze(&["example", "--json"]).exits(0).records("example") {
        let field = |key: &str| record[key].as_str().unwrap();
        let name = field("name");
        let title = field("title");
        let blurb = field("blurb");
        assert!(read(format!("examples/{name}.maze")).contains(&format!("maze \"{title}\"\n")));
        assert!(list.contains(blurb), "the list lacks {name}");
        let row = format!("**{title}**<br>{blurb}<br><br>[{name}]");
        assert!(gallery.contains(&row), "the gallery lacks {row}");
    }
}

/// The line on which an invalid program says that its error is.
fn marked_line(text: &str) -> usize {
    if let Some((_, rest)) = text.split_once("// error on line ") {
        let digits = rest.split(|char: char| !char.is_ascii_digit()).next().unwrap();
        return digits.parse().unwrap();
    }
    text.lines().position(|line| line.contains("// error here")).unwrap() + 1
}

#[test]
#[ignore = "long"]
fn each_invalid_program_has_one_error_on_its_marked_line_with_a_hint() {
    for path in files("tests/conformance/invalid", "maze") {
        let text = read(&path);
        let line = marked_line(&text);
        let command = if text.contains("at run time") { "solve" } else { "check" };
        let mut errors = maze(&[command, "--json", path.to_str().unwrap()])
            .exits(1)
            .records("diagnostic");
        errors.retain(|found| found["severity"] == "error");
        assert!(
            errors.len() == 1 && errors[0]["line"] == line && errors[0]["help"].is_string(),
            "{path:?}: {errors:?}"
        );
    }
}

#[test]
fn one_run_reports_every_mistake_once() {
    let text = "tile '.' door N\npeice p\nmove a { step q E }\nmove b { require 1 + }\ngrid \"\"\"\n.é?\n\"\"\"\ngoal 1 && 2\n";
    let run = maze_with(&["check", "--json", "-"], text).exits(1);
    assert_eq!(run.column("diagnostic", "line"), json!([1, 2, 3, 4, 6, 6, 8]));
    let symbol = &run.records("diagnostic")[5];
    assert_eq!(symbol["code"], "unknown-symbol");
    assert_eq!(symbol["column"], 3);
    assert_eq!(symbol["end_column"], 4);
}

#[test]
fn a_warning_fails_only_when_denied() {
    let text = format!("{WALKER}def spare = 1\ngrid 1 x 2 of '.'; start (1, 1); goal (1, 2)");
    maze_with(&["check", "-"], &text)
        .exits(0)
        .complains("warning[unused]");
    maze_with(&["check", "--deny-warnings", "-"], &text).exits(1);
}

#[test]
fn an_error_at_run_time_shows_the_moves_that_lead_there() {
    let text = format!(
        "{WALKER}after {{ require 1 / (3 - p.col) < 9 }}\ngrid 1 x 4 of '.'; start (1, 1); goal (1, 4)"
    );
    maze_with(&["solve", "-"], text)
        .exits(1)
        .complains("error[division-by-zero]")
        .complains("walk(E) x2");
}

#[test]
fn a_failed_expectation_says_what_was_found() {
    let text = format!(
        "{WALKER}grid 2 x 2 of '.'; start (1, 1); goal (2, 2)\nexpect cost 3\nexpect solutions 1"
    );
    maze_with(&["test", "-"], text)
        .exits(1)
        .complains("`expect cost 2`")
        .complains("has 2 best solutions");
}

#[test]
fn what_cannot_be_read_is_an_error_and_wrong_usage_is_another() {
    maze(&["check", "no-such.maze"])
        .exits(1)
        .complains("cannot read `no-such.maze`");
    assert_eq!(
        maze(&["solve", "--json", "no-such.maze"])
            .exits(1)
            .column("diagnostic", "code"),
        json!(["unreadable-file"])
    );
    maze(&["solve"]).exits(2);
    maze(&["solve", "examples/theseus.maze", "--level", "two rose"])
        .exits(2)
        .complains("did you mean \"two rows\"?");
    maze(&["completions", "bash"]).exits(0).prints("--max-states");
}

#[test]
fn a_habit_from_another_language_gets_its_own_hint() {
    for (text, hint) in [
        ("move m { step(p, N) }", "`step` is a statement, not a function"),
        ("move m { p.step(N) }", "`step` is a statement, not a function"),
        ("move m { return }", "refuse the move with `require`"),
        ("move m { while true { burn } }", "to run an action, write `burn()`"),
        ("move m { while true { braek } }", "did you mean `break`?"),
        ("tile 'k' key", "for a tag, write `is key`"),
        ("tile 'k' walll", "did you mean `wall`?"),
        ("grid '''\n    ..\n    '''", "three double quotes"),
    ] {
        let run = maze_with(&["check", "-"], format!("{WALKER}{text}\n"))
            .exits(1)
            .complains(hint);
        assert_eq!(run.err.matches("error[").count(), 1, "{}", run.err);
    }
}

#[test]
fn can_step_is_doubted_if_no_value_of_its_direction_is_the_boards() {
    let check = |domain: &str| {
        let slide = format!("move slide(d: {domain}) {{ while can_step(p, d) {{ p += d }} }}");
        let text = format!("{WALKER}{slide}\ngrid 2 x 2 of '.'; start (1, 1); goal (2, 2)");
        maze_with(&["check", "--json", "-"], text)
            .exits(0)
            .column("diagnostic", "code")
    };
    assert_eq!(check("{SE, NW}"), json!(["always-false"]));
    assert_eq!(check("{SE, S}"), json!([]));
}
