//! Tests of where a sprite is written.

use super::{WrittenSprite, resprite, sitters};
use crate::ide::document::Document;
use crate::language::check::NoFiles;

const RULES: &str =
    "tile '.'\ntile 'X' is exit\npiece p\nmove go(d: dir) { step p d }\ngoal exit\n";
const LEVEL: &str = "\nlevel \"a\" { grid 1 x 2 of 'X'; start (1, 1) }\n";
const OLD: &str = "sprite \"tan\" \"\"\"\n    .\n    \"\"\"";
const NEW: &str = "sprite \"red\" \"\"\"\n    0\n    \"\"\"";

/// What stands between the rules and the level, after a sprite is drawn.
fn drawn(looks: &str, target: &str, rows: &[&str]) -> String {
    let document = Document::of(&format!("{RULES}{looks}{LEVEL}"));
    let sprite = WrittenSprite { colours: "red", rows: rows.to_vec() };
    let edit = resprite(&document, 0, target, &sprite, &mut NoFiles).unwrap();
    document
        .edited(&edit, &mut NoFiles)
        .text()
        .replace(RULES, "")
        .replace(LEVEL, "")
}

#[test]
fn a_sprite_is_redrawn_in_the_look_that_gives_it() {
    assert_eq!(drawn(&format!("look exit {OLD}\n"), "'X'", &["0"]), format!("look exit {NEW}\n"));
    let when = |sprite| format!("look p when p.row == 1 {sprite}\n");
    assert_eq!(drawn(&when(OLD), "p when p.row == 1", &["0"]), when(NEW));
}

#[test]
fn a_new_sprite_gets_a_look_or_takes_the_place_of_an_emoji() {
    assert_eq!(drawn("", "'.'", &["0"]), format!("\nlook '.' {NEW}\n"));
    let look = |picture| format!("look p {{ {picture}; color \"tan\" }}\n");
    assert_eq!(drawn(&look("label \"🐧\""), "p", &["0"]), look(NEW));
}

#[test]
fn a_sprite_is_removed_without_the_rest_of_its_look() {
    assert_eq!(drawn(&format!("look p {OLD}\n"), "p", &[]), "");
    assert_eq!(drawn(&format!("look p {{ {OLD}; hidden }}\n"), "p", &[]), "look p { hidden }\n");
}

#[test]
fn the_symbols_of_a_piece_are_listed_only_if_they_tell_pieces_apart() {
    let more = "tile '@' holds p\ntile 'a', 'b' holds cars\npieces cars\n";
    let document = Document::of(&format!("{RULES}{more}{LEVEL}"));
    let sitters = sitters(&document, 0).unwrap();
    let words: Vec<&str> = sitters.iter().map(|sitter| sitter.words.as_str()).collect();
    assert_eq!(words, ["p", "cars", "'.'", "'X' exit", "'a' cars", "'b' cars"]);
    assert_eq!(sitters[0].brushes, ["@"]);
}
