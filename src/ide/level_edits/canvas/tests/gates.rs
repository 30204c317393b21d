//! Walls that open: the marks of edges, and tiles with `wall if`.

use super::changes::{changed_under, grid, paint};
use crate::ide::Document;
use crate::ide::canvas::DrawingChange;
use crate::ide::canvas::edges::edge_brushes;
use crate::language::model::{Dir, Symbol};

const RULES: &str = "tile '.'\ntile 'G' wall if shut\ntile '@' holds p\nedge ':', '=' wall if shut\n\
    piece p\nvar shut: bool = true\ngoal (1, 1)\n";

fn changed(before: &str, change: DrawingChange) -> String {
    changed_under(RULES, before, 0, change).unwrap()
}

fn walls(rows: &[&str]) -> String {
    grid("walls ", rows)
}

fn gates(edges: &[(usize, Dir)], mark: &str) -> DrawingChange {
    DrawingChange::Gates(edges.into(), Symbol::new(mark))
}

#[test]
fn each_mark_has_a_brush() {
    let document = Document::of(&format!("{RULES}{}", grid("", &["@."])));
    let draft = document.levels()[0].draft.as_deref().unwrap();
    assert_eq!(edge_brushes(draft), [":", "="].map(Symbol::new));
}

#[test]
fn a_gate_comes_changes_and_goes() {
    let with = |mark: &str| walls(&["+---+---+", &format!("| @ {mark} . |"), "+---+---+"]);
    assert_eq!(changed(&grid("", &["@."]), gates(&[(0, Dir::E)], ":")), with(":"));
    assert_eq!(changed(&with("|"), gates(&[(1, Dir::W)], ":")), with(":"));
    assert_eq!(changed(&with(":"), gates(&[(0, Dir::E)], "=")), with("="));
    assert_eq!(changed(&with(":"), gates(&[(0, Dir::E)], ":")), with(" "));
    assert_eq!(changed(&with(":"), DrawingChange::Walls(vec![(0, Dir::E)])), with("|"));
}

#[test]
fn other_strokes_keep_the_marks_as_they_are_written() {
    let before = walls(&["+-:-+---+", ": @   . |", "+   +   +", "| .   . |", "+---+---+"]);
    let after = walls(&["+-:-+---+", ": @ | . |", "+---+   +", "| .   . |", "+---+---+"]);
    assert_eq!(changed(&before, DrawingChange::Walls(vec![(0, Dir::E), (0, Dir::S)])), after);
    assert_eq!(changed(&before, paint(&[1], "G")), before.replace("@   .", "@   G"));
}

#[test]
fn marks_stay_between_their_cells_and_move_with_the_rim() {
    let small = walls(&["+-+-+", "|@:.=", "+:+ +", "|. .|", "+-+=+"]);
    let large =
        walls(&["+-+-+-+", "|@:. .=", "+:+ + +", "|. . .|", "+ + + +", "|. . .|", "+-+=+-+"]);
    assert_eq!(changed(&small, DrawingChange::Resize([1, 3, 3])), large);
    assert_eq!(changed(&large, DrawingChange::Resize([1, 2, 2])), small);
}

#[test]
fn a_gate_on_a_joined_edge_is_drawn_on_both_sides() {
    let after =
        changed(&format!("board wrap across\n{}", grid("", &["@."])), gates(&[(1, Dir::E)], ":"));
    assert!(after.ends_with(&walls(&["+---+---+", ": @   . :", "+---+---+"])), "{after}");
}

#[test]
fn a_gate_is_no_plain_ground() {
    let before = grid("", &["@GG"]);
    assert_eq!(changed(&before, DrawingChange::Resize([1, 1, 4])), grid("", &["@GG."]));
    let both = format!("{}\nstart {}", grid("", &[".GG"]), grid("", &[".@."]));
    assert_eq!(changed(&before, paint(&[1], "@")), both);
}
