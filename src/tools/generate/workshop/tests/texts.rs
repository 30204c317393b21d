//! What several levels share when they are written, and what each has for itself.

use super::sketch::Sketch;
use crate::tools::import::example;

/// The first design, and another, as a file.
fn two_levels(text: &str, words: &[&str]) -> String {
    let sketch = Sketch::new(text, words);
    let first = sketch.workshop().unwrap().first();
    let walk = sketch.walk(10);
    let (other, _) = walk.iter().find(|(design, _)| *design != first).unwrap();
    sketch.written(&[&first, other])
}

#[test]
fn what_does_not_change_is_written_once_with_its_comments() {
    let text = "// A walk.\ntile '.'\ntile '#' wall\npiece p\nmove go(d: dir) { step p d }\n\n\
        // The yard.\ngrid 2 x 3 of '.'\nstart (1, 1) // The door.\ngoal (2, 3)\n";
    let written = two_levels(text, &["#."]);
    for once in ["// A walk.", "// The yard.", "// The door.", "goal (2, 3)"] {
        assert_eq!(written.matches(once).count(), 1, "{written}");
    }
    let written = two_levels(text, &["p"]);
    assert_eq!(["grid", "start", "The door"].map(|word| written.matches(word).count()), [1, 2, 1]);
}

#[test]
fn a_rule_that_replaces_a_used_one_takes_its_place() {
    let text = "use \"sokoban.maze\"\nmove walk(d: dir) cost 0 { step keeper d }\n\
        grid \"\"\"\n#@$ .#\n\"\"\"\n";
    let written = two_levels(text, &["boxes"]);
    assert_eq!(written.matches("move walk").count(), 1, "{written}");
    assert!(written.find("cost 0 {").unwrap() < written.find("move push").unwrap());
}

#[test]
fn a_cell_gets_no_line_for_the_turn_list_of_its_tile() {
    let written = two_levels(example("abbott").unwrap().text, &["turns"]);
    assert_eq!(written.matches("turns none").count(), 1, "{written}");
}
