//! `solve`.

use serde_json::json;

use crate::harness::*;

#[test]
fn json_has_the_moves_and_the_path() {
    let run = maze(&["solve", "--json", "examples/theseus.maze", "--level", "1"]).exits(0);
    let wanted = r#"{"type":"result","level":"two rows","status":"solved","cost":4,"moves":["press","press","press","walk(S)"],"path":[[1,1],[1,1],[1,1],[1,1],[2,1]]}"#;
    assert_eq!(run.out.trim_end(), wanted);
}

#[test]
fn text_folds_runs_and_names_the_pieces() {
    maze(&["solve", "examples/theseus.maze"])
        .exits(0)
        .prints("press x3 walk(S)");
    maze(&["solve", "examples/rush-hour.maze"])
        .exits(0)
        .prints("slide((5, 1), N, 4)  // car B");
}

#[test]
fn unsolvable_explains_itself() {
    let run = maze(&["solve", "examples/theseus.maze", "--level", "sealed off"]).exits(0);
    run.prints("reaches 1 of 4 open cells")
        .prints("2 cells away")
        .prints("no door on the W side of (1, 2)")
        .prints("step theseus d");
}

#[test]
fn a_long_route_on_a_large_board_is_summarised() {
    let text = "tile '.'; piece p; var odd: bool = false; grid 900 x 900 of '.'; start (1, 1); goal (900, 900)
        move right { require odd; odd = false; step p E }
        move down { require not odd; odd = true; step p S }";
    let run = maze_with(&["solve", "--stats", "-"], text)
        .exits(0)
        .prints("cost 1,798")
        .prints("more moves")
        .prints("bit planes");
    assert!(run.out.lines().count() < 60, "{}", run.out);
}

#[test]
fn one_level_with_an_error_does_not_stop_the_others() {
    let level = |name, goal| {
        format!("level \"{name}\" {{ grid 1 x 2 of '.'; start (1, 1); goal {goal} }}\n")
    };
    let text = [WALKER.into(), level("a", "nowhere"), level("b", "(1, 2)")].concat();
    assert_eq!(
        maze_with(&["solve", "--json", "-"], &text)
            .exits(1)
            .column("result", "status"),
        json!(["error", "solved"])
    );
    maze_with(&["solve", "-", "--level", "b"], &text).exits(0);
}

#[test]
fn set_replaces_a_def() {
    let cost = |more: &[&str]| {
        maze(&[&["solve", "--json", "examples/crucible.maze"], more].concat())
            .exits(0)
            .column("result", "cost")
    };
    assert_eq!(cost(&[]), json!([18]));
    assert_eq!(cost(&["--set", "most=9"]), json!([16]));
    maze(&["solve", "examples/crucible.maze", "--set", "mots=9"])
        .exits(1)
        .complains("did you mean `most`?");
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let output_on =
        |threads| maze(&["solve", "tests/conformance/valid/moves.maze", "--threads", threads]).out;
    let alone = output_on("1");
    assert_eq!(alone, output_on("4"));
    assert!(alone.lines().count() > 50);
}

#[test]
fn colour_is_only_on_request_in_a_pipe() {
    assert!(!maze(&["solve", "examples/keys.maze"]).out.contains('\x1b'));
    maze(&["solve", "examples/keys.maze", "--color", "always"]).prints("\x1b[1m\x1b[32mcost 34");
    let mut forced = std::process::Command::new(MAZE);
    forced
        .args(["solve", "-"])
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR");
    let keys = read("examples/keys.maze");
    run(&mut forced, keys.as_bytes()).prints("\x1b[32mcost 34");
    assert!(!run(forced.env("NO_COLOR", "1"), keys.as_bytes()).out.contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = std::process::Command::new(MAZE)
        .args(["example", "theseus"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
