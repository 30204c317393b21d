//! Each change, from the text before to the text after.

use crate::ide::Document;
use crate::ide::canvas::{DrawingChange, DrawingTarget, sample};
use crate::language::check::NoFiles;
use crate::language::model::{Dir, Drawing, Symbol};
use crate::tools::import::EXAMPLES;

const RULES: &str = "tile '.', '12'\ntile '#' wall\ntile 'x', '+' is exit\ntile '@', '+' holds p\npiece p\ngoal exit\n";

fn changed(rest: &str, level: usize, change: DrawingChange) -> Result<String, String> {
    changed_under(RULES, rest, level, change)
}

/// What becomes of the text that follows some rules.
pub fn changed_under(
    rules: &str,
    rest: &str,
    level: usize,
    change: DrawingChange,
) -> Result<String, String> {
    let document = Document::of(&format!("{rules}{rest}"));
    Ok(redrawn(&document, level, &change)?.text()[rules.len()..].into())
}

pub fn redrawn(
    document: &Document,
    level: usize,
    change: &DrawingChange,
) -> Result<Document, String> {
    let target = DrawingTarget { document, level, is_goal: false };
    Ok(document.edited(&target.change(change, &mut NoFiles)?.edit, &mut NoFiles))
}

pub fn grid(form: &str, rows: &[&str]) -> String {
    let line = |row: &&str| format!("    {row}").trim_end().to_owned() + "\n";
    format!("grid {form}\"\"\"\n{}    \"\"\"", rows.iter().map(line).collect::<String>())
}

pub fn paint(cells: &[usize], symbol: &str) -> DrawingChange {
    DrawingChange::Paint(cells.into(), Symbol::new(symbol))
}

#[test]
fn a_stroke_paints_its_cells_and_leaves_the_rest_of_the_text() {
    let after = changed(&(grid("", &["@..", "..x"]) + " // note"), 0, paint(&[1, 4, 99], "#"));
    assert_eq!(after.unwrap(), grid("", &["@#.", ".#x"]) + " // note");
}

#[test]
fn a_single_piece_moves_and_leaves_its_ground() {
    assert_eq!(changed(&grid("", &["+.."]), 0, paint(&[1, 2], "@")).unwrap(), grid("", &["x.@"]));
}

#[test]
fn a_piece_that_a_line_places_is_not_painted_in_vain() {
    let after = changed("grid 1 x 2 of '.'\nstart (1, 1)", 0, paint(&[1], "@"));
    assert!(after.unwrap_err().contains("`start` line"));
}

#[test]
fn a_level_with_errors_can_be_painted() {
    assert_eq!(changed("grid 1 x 2 of '.'", 0, paint(&[0], "@")).unwrap(), grid("", &["@."]));
}

#[test]
fn a_word_makes_a_grid_of_words() {
    let after = changed(&grid("", &["@.", ".x"]), 0, paint(&[1], "12"));
    assert_eq!(after.unwrap(), grid("words ", &["@  12", ".  x"]));
}

#[test]
fn a_level_that_shares_a_grid_gets_its_own() {
    let before = "grid 1 x 2 of '.'\nlevel \"a\" { }\nlevel \"b\" {\n    start (1, 1)\n}";
    let own = "{\n    grid \"\"\"\n        .x\n        \"\"\"\n    start";
    assert_eq!(changed(before, 1, paint(&[1], "x")).unwrap(), before.replace("{\n    start", own));
}

#[test]
fn thin_walls_come_and_go() {
    let walled = grid("walls ", &["+---+---+", "| @ | x |", "+---+---+"]);
    assert_eq!(
        changed(&grid("", &["@x"]), 0, DrawingChange::Walls(vec![(0, Dir::E)])).unwrap(),
        walled
    );
    let opened = grid("walls ", &["+   +---+", "| @   x |", "+---+---+"]);
    assert_eq!(
        changed(&walled, 0, DrawingChange::Walls(vec![(1, Dir::W), (0, Dir::N)])).unwrap(),
        opened
    );
}

#[test]
fn joined_edges_stay_open() {
    let after = changed(
        &format!("board wrap across\n{}", grid("", &["@x"])),
        0,
        DrawingChange::Walls(vec![(0, Dir::E)]),
    );
    assert!(
        after
            .unwrap()
            .ends_with(&grid("walls ", &["+---+---+", "  @ | x", "+---+---+"]))
    );
}

#[test]
fn a_room_grows_and_shrinks_inside_its_walls() {
    let small = ["####", "#@x#", "####"];
    let large = ["#####", "#@x.#", "#...#", "#####"];
    assert_eq!(
        changed(&grid("", &small), 0, DrawingChange::Resize([1, 4, 5])).unwrap(),
        grid("", &large)
    );
    assert_eq!(
        changed(&grid("", &large), 0, DrawingChange::Resize([1, 3, 4])).unwrap(),
        grid("", &small)
    );
}

#[test]
fn the_rim_of_thin_walls_follows_the_size() {
    let small = grid("walls ", &["+   +---+", "| @ | x |", "+---+---+"]);
    let large =
        ["+   +---+---+", "| @ | x   . |", "+   +   +   +", "| .   .   . |", "+---+---+---+"];
    let large = grid("walls ", &large);
    assert_eq!(changed(&small, 0, DrawingChange::Resize([1, 2, 3])).unwrap(), large);
    assert_eq!(changed(&large, 0, DrawingChange::Resize([1, 1, 2])).unwrap(), small);
}

#[test]
fn hexagons_stay_staggered() {
    let board = |rows| format!("board hex\n{}", grid("", rows));
    let before = board(&[" @ .", ". x"]);
    assert_eq!(changed(&before, 0, paint(&[0, 3], "#")).unwrap(), board(&[" @ #", ". x"]));
    assert_eq!(
        changed(&before, 0, DrawingChange::Resize([1, 3, 5])).unwrap(),
        board(&[" @ .", ". x .", " . ."])
    );
}

#[test]
fn a_floor_is_added_on_top() {
    let board = |rows| format!("board floors\n{}", grid("", rows));
    assert_eq!(
        changed(&board(&["@x"]), 0, DrawingChange::Resize([2, 1, 2])).unwrap(),
        board(&["@x", "", ".."])
    );
}

#[test]
fn what_no_grid_can_say_is_refused() {
    let diagonal = format!("board diagonal\ntile ' '\n{}", grid("", &["@x."]));
    let blank_edge = changed(&diagonal, 0, paint(&[2], " "));
    assert!(blank_edge.unwrap_err().contains("blanks"));
    let words = changed(&grid("words ", &["@ 12"]), 0, DrawingChange::Walls(vec![(0, Dir::E)]));
    assert!(words.unwrap_err().contains("one character"));
    assert!(
        changed(&grid("", &["@x"]), 0, DrawingChange::Resize([1, 0, 2]))
            .unwrap_err()
            .contains("1 to")
    );
}

#[test]
fn every_example_keeps_its_drawing_through_growing_and_shrinking() {
    for example in EXAMPLES {
        let document = Document::of(example.text);
        let drawing =
            |document: &Document| document.levels()[0].draft.as_ref().unwrap().drawing.clone();
        let resize = |document: &Document, size| {
            redrawn(document, 0, &DrawingChange::Resize(size)).expect(example.name)
        };
        let before = drawing(&document);
        if before.area() > 0 {
            let Drawing { floors, rows, cols, .. } = before;
            let grown = resize(&document, [floors, rows + 2, cols + 2]);
            let after = drawing(&resize(&grown, [floors, rows, cols]));
            let is_same = |cell| after.symbol_at(cell) == before.symbol_at(cell);
            assert!(
                after.area() == before.area() && (0..after.area()).all(is_same),
                "{}",
                example.name
            );
        }
    }
}

#[test]
fn a_symbol_that_is_not_drawn_has_a_sample_too() {
    let document = Document::of(&format!("{RULES}{}", grid("", &["@.x"])));
    let checked = &document.levels()[0];
    let (level, cell) = sample(checked, '#'.into()).unwrap();
    assert!(level.board.is_wall(cell));
}
