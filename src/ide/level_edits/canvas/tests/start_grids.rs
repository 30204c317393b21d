//! Levels whose pieces are drawn in a `start grid`, or have variables.

use super::changes::{changed_under, grid, paint};
use crate::ide::Document;
use crate::ide::canvas::{DrawingChange, sample};
use crate::language::model::Symbol;

const RULES: &str = "tile '.'\ntile '#' wall\ntile 'x', '+' is exit\ntile '@', '+' holds p\n\
    tile 'o' holds foes\ntile 'O', '*' holds foes with hp = 2\ntile '*' is exit\n\
    piece p\npieces foes { var hp: 1..2 = 1 }\ngoal exit\n";

fn both(ground: &[&str], start: &[&str]) -> String {
    format!("{}\nstart {}", grid("", ground), grid("", start))
}

fn changed(before: &str, change: DrawingChange) -> String {
    changed_under(RULES, before, 0, change).unwrap()
}

#[test]
fn pieces_are_painted_in_the_start_grid() {
    let before = both(&["..x#"], &["@..."]);
    assert_eq!(changed(&before, paint(&[1, 2], "@")), both(&["..x#"], &["..@."]));
    assert_eq!(changed(&before, paint(&[1, 2], "O")), both(&["..x#"], &["@OO."]));
    assert_eq!(changed(&before, paint(&[3], "o")), both(&["..x."], &["@..o"]));
    assert_eq!(changed(&before, paint(&[1], "+")), both(&[".xx#"], &[".+.."]));
}

#[test]
fn a_single_piece_leaves_the_grid_for_the_start_grid() {
    assert_eq!(changed(&both(&["+.."], &["..o"]), paint(&[1], "@")), both(&["x.."], &[".@o"]));
}

#[test]
fn a_single_piece_erases_no_other() {
    let refusal = changed_under(RULES, &both(&["..x"], &["@o."]), 0, paint(&[1], "@"));
    assert!(refusal.unwrap_err().contains("`@` on `o`"));
}

#[test]
fn a_piece_stays_on_new_ground_and_goes_at_a_wall_or_a_second_stroke() {
    let before = both(&["..x#"], &["@o.#"]);
    assert_eq!(changed(&before, paint(&[1], "x")), both(&[".xx#"], &["@o.#"]));
    assert_eq!(changed(&before, paint(&[1], ".")), both(&["..x#"], &["@..#"]));
    assert_eq!(changed(&before, paint(&[1], "#")), both(&[".#x#"], &["@#.#"]));
    assert_eq!(changed(&before, paint(&[3], ".")), both(&["..x."], &["@o.."]));
}

#[test]
fn both_pictures_grow_inside_their_frame_and_a_pattern_stays() {
    let pattern = "\ngoal pattern \"\"\"\n    o\n    \"\"\"";
    let rules = RULES.replace("goal exit\n", "");
    let before = both(&["###", "#x#", "###"], &["###", "#@#", "###"]) + pattern;
    let after = both(&["####", "#x.#", "####"], &["####", "#@.#", "####"]) + pattern;
    assert_eq!(changed_under(&rules, &before, 0, DrawingChange::Resize([1, 3, 4])).unwrap(), after);
    assert_eq!(changed_under(&rules, &after, 0, DrawingChange::Resize([1, 3, 3])).unwrap(), before);
}

#[test]
fn a_start_grid_of_blanks_may_stay_narrower() {
    let before = format!("tile ' '\n{}", both(&["...", "..x"], &["@", ""]));
    let after = format!("tile ' '\n{}", both(&["....", "..x."], &["@", ""]));
    assert_eq!(changed(&before, DrawingChange::Resize([1, 2, 4])), after);
    assert_eq!(
        changed(&before, paint(&[4], "@")),
        format!("tile ' '\n{}", both(&["...", "..x"], &["", " @"]))
    );
}

#[test]
fn both_pictures_of_a_hex_board_lose_and_gain_the_same_cells() {
    let hex = |ground, start| format!("board hex\n{}", both(ground, start));
    let before = hex(&[". . x", " . ."], &[". @ .", " o ."]);
    let after = hex(&[" . x", ". ."], &[" @ .", "o ."]);
    let erased = changed(&before, paint(&[0], " "));
    assert_eq!(erased.replace("\n     ", "\n    "), after);
    let grown = changed(&before, DrawingChange::Resize([1, 2, 6]));
    assert_eq!(grown, hex(&[". . x", " . . ."], &[". @ .", " o . ."]));
}

#[test]
fn a_new_floor_is_in_both_pictures() {
    let floors = |ground, start| format!("board floors\n{}", both(ground, start));
    let after = changed(&floors(&[".x"], &["@."]), DrawingChange::Resize([2, 1, 2]));
    assert_eq!(after, floors(&[".x", "", ".."], &["@.", "", ".."]));
}

#[test]
fn a_level_that_shares_a_start_grid_gets_its_own() {
    let shared =
        both(&["..x"], &["@.."]) + "\nlevel \"a\" { }\nlevel \"b\" {\n    expect cost 2\n}";
    let own = "{\n    start grid \"\"\"\n        .@.\n        \"\"\"\n    expect";
    let after = changed_under(RULES, &shared, 1, paint(&[1], "@"));
    assert_eq!(after.unwrap(), shared.replace("{\n    expect", own));
}

#[test]
fn a_start_grid_of_the_wrong_size_is_left_alone() {
    assert_eq!(changed(&both(&["..x"], &["@"]), paint(&[1], "#")), both(&[".#x"], &["@"]));
}

#[test]
fn a_piece_on_other_ground_keeps_its_start_values() {
    assert_eq!(changed(&grid("", &["@.x"]), paint(&[1, 2], "O")), grid("", &["@O*"]));
    assert_eq!(changed(&grid("", &["@.x"]), paint(&[2], "o")), both(&["@.x"], &["..o"]));
}

#[test]
fn each_piece_of_a_start_grid_has_a_sample() {
    let document = Document::of(&format!("{RULES}{}", both(&["...x"], &["@o.."])));
    for symbol in ["@", "o", "O"].map(Symbol::new) {
        let (level, cell) = sample(&document.levels()[0], symbol).unwrap();
        let tile = level.board.tile(cell).unwrap();
        assert!(tile.holds && tile.symbol == symbol, "{symbol}");
    }
}

#[test]
fn the_keys_of_a_map_of_cells_follow_their_cells() {
    let text = |col, rows| {
        format!(
            "var heat: map of cell to 0..3 = {{(2, {col}): 1, other: 0}}\n\
             after {{ heat[(2, {col})] += 1 }}\n{}",
            grid("", rows)
        )
    };
    let after = changed(&text(4, &["####", "#@x#", "####"]), DrawingChange::Resize([1, 3, 5]));
    assert_eq!(after, text(5, &["#####", "#@x.#", "#####"]));
}
