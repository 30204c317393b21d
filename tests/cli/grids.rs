//! `--grids`.

use serde_json::json;

use crate::harness::*;

fn solve(rules: &str, grids: &str) -> Run {
    maze_with(&["solve", "--json", &format!("examples/{rules}.maze"), "--grids", "-"], grids)
}

#[test]
fn a_sokoban_collection_is_read_with_its_titles_and_notes() {
    let room = " ####\n#@$.#\n####\n";
    let text = format!(
        "My collection\nAuthor: the maze project\n\n; first\n\n{room}\nLevel 2\n{room}Level 3\n{room}\n{room}Title: fourth\nAuthor: nobody\n\
         Comment:\n# of boxes: 1\nComment-End:\n\n{room}"
    );
    let run = solve("sokoban", &text).exits(0);
    assert_eq!(
        run.column("result", "level"),
        json!(["first", "Level 2", "Level 3", "fourth", "5"])
    );
    assert_eq!(run.column("result", "cost"), json!([1, 1, 1, 1, 1]));
}

#[test]
fn a_row_with_a_typo_is_never_dropped() {
    for (rules, text, line) in [
        ("sokoban", "#####\n#@$.#\n#x###\n", 3),
        ("sokoban", "#xxxxxxxx#\n#@$.#\n#####\n", 1),
        ("rush-hour", "bbcc..\nAA....\n", 1),
        ("crucible", "12O4\n1111\n", 1),
    ] {
        let run = solve(rules, text).exits(1);
        assert_eq!(
            (&run.records("diagnostic")[0]["line"], run.column("result", "status")),
            (&json!(line), json!(["error"])),
            "{text}"
        );
    }
}

#[test]
fn a_title_of_tiles_is_never_read_as_a_row() {
    for (rules, text) in [
        ("rush-hour", "EASY\nAA....\n......\n"),
        ("crucible", "3 4\n1111\n1111\n1111\n"),
        ("crucible", "1\n\n11\n11\n"),
    ] {
        assert_eq!(
            solve(rules, text).exits(1).column("diagnostic", "code"),
            json!(["ambiguous-line"]),
            "{text}"
        );
    }
    assert_eq!(
        solve("sliding-tiles", "Puzzle one\n12\n.3\n").exits(0).column("result", "level"),
        json!(["Puzzle one"])
    );
}

#[test]
fn grids_take_the_form_of_the_files_own() {
    let run = solve("minotaur", "Tiny\n+---+---+---+\n| M | T   X |\n+---+---+---+\n").exits(0);
    assert_eq!(
        (run.column("result", "level"), run.column("result", "cost")),
        (json!(["Tiny"]), json!([1]))
    );
}
