//! Tests of the list of levels, on every shape of file.

use super::{ListChange, arrange};
use crate::ide::document::Document;
use crate::language::check::NoFiles;
use crate::tools::import::EXAMPLES;

const RULES: &str = "tile '.'\ntile '#' wall\ntile '@' holds p\ntile 'X' is exit\npiece p\n\
    move go(d: dir) { step p d }\ngoal exit\n";
const FIRST: &str = "// Easy.\nlevel \"a\" {\n    grid \"\"\"\n        @#X\n        ...\n        \"\"\"\n    \
    expect cost 4\n} // Too easy?";
const SECOND: &str = "level \"b\" { grid 1 x 2 of 'X'; start (1, 1) }";

fn changed(text: &str, index: usize, change: ListChange) -> Result<String, String> {
    arrange(&Document::of(text), index, change, &mut NoFiles).map(|new| new.text)
}

fn file(first: &str, second: &str) -> String {
    format!("{RULES}\n{first}\n\n// More to come.\n\n{second}\n")
}

fn is_sound(text: &str) -> bool {
    !Document::of(text)
        .checked
        .diagnostics
        .iter()
        .any(|found| found.is_error())
}

#[test]
fn a_level_moves_and_goes_with_its_comments() {
    let text = file(FIRST, SECOND);
    assert_eq!(changed(&text, 0, ListChange::MoveTo(9)).unwrap(), file(SECOND, FIRST));
    let rest = format!("{RULES}\n// More to come.\n\n{SECOND}\n");
    assert_eq!(changed(&text, 0, ListChange::Delete).unwrap(), rest);
    assert!(
        changed(&rest, 0, ListChange::Delete)
            .unwrap_err()
            .contains("only level")
    );
}

#[test]
fn a_comment_that_moves_into_a_line_hides_no_level() {
    let text = format!("{RULES}{SECOND}; {} // c\n", SECOND.replace("\"b\"", "\"c\""));
    let moved = changed(&text, 1, ListChange::MoveTo(0)).unwrap();
    assert!(is_sound(&moved), "{moved}");
    assert_eq!(Document::of(&moved).levels()[1].name, "b");
}

#[test]
fn names_can_be_written_and_are_never_shared() {
    let names = |text: &str| -> Vec<String> {
        Document::of(text)
            .levels()
            .iter()
            .map(|level| level.name.clone())
            .collect()
    };
    let mut text = file(FIRST, SECOND);
    text = changed(&text, 1, ListChange::Rename(" \"Hi\"\n")).unwrap();
    text = changed(&text, 0, ListChange::Duplicate).unwrap();
    text = changed(&text, 1, ListChange::Duplicate).unwrap();
    assert_eq!(names(&text), ["a", "a (2)", "a (3)", "'Hi'"]);
    assert_eq!(names(&changed(&text, 3, ListChange::Rename("a")).unwrap())[3], "a (4)");
    assert!(changed(&text, 0, ListChange::Rename(" ")).is_err());
}

#[test]
fn a_new_level_has_only_what_it_needs() {
    let text = changed(&file(FIRST, SECOND), 0, ListChange::Add).unwrap();
    let new = "level \"Level 3\" {\n    grid \"\"\"\n        @.X\n        ...\n        \"\"\"\n}\n";
    assert_eq!(text, format!("{}\n{new}", file(FIRST, SECOND)));
}

#[test]
fn a_file_that_is_one_level_gets_a_block_for_its_board() {
    let text = format!("{RULES}\n// Tiny.\ngrid \"\"\"\n    @X\n    \"\"\"\nexpect cost 1\n");
    let block = "level \"x\" {\n    // Tiny.\n    grid \"\"\"\n        @X\n        \"\"\"\n    expect cost 1\n}\n";
    assert_eq!(changed(&text, 0, ListChange::Rename("x")).unwrap(), format!("{RULES}\n{block}"));
}

#[test]
fn rules_without_a_sound_level_get_one() {
    let placed_by_lines = "tile '.'\npiece p\nmove go(d: dir) { step p d }\n";
    for shape in ["", "board hex\n", "board floors\n"] {
        for rules in [RULES, placed_by_lines] {
            let text = changed(&format!("{shape}{rules}"), 0, ListChange::Add).unwrap();
            assert!(is_sound(&text), "{text}");
        }
    }
    let broken = format!("{RULES}level \"a\" {{ grid oops }}\n");
    let text = changed(&broken, 0, ListChange::Add).unwrap();
    assert!(Document::of(&text).levels()[1].level.is_some(), "{text}");
}

#[test]
fn every_example_gets_a_new_level_without_errors() {
    // The others would need the file that they use.
    for example in EXAMPLES.iter().filter(|example| is_sound(example.text)) {
        let text = changed(example.text, 0, ListChange::Add).unwrap();
        assert!(is_sound(&text), "{text}");
    }
}
