//! A change adds nothing that was not asked for, loses nothing, and keeps the author's layout.

use super::changes::redrawn;
use crate::ide::Document;
use crate::ide::canvas::DrawingChange;
use crate::language::model::{Dir, Symbol};
use crate::tools::import::example;

const SOKOBAN: &str = "tile '#' wall\ntile ' ', '-'\ntile '.', '*', '+' is target\n\
    tile '$', '*' holds boxes\ntile '@', '+' holds keeper\npiece keeper\npieces boxes\n\
    goal all(b in boxes: b in target)\n";
const WALKER: &str = "tile '.', ' '\ntile '#' wall\ntile 'X' is exit\ntile '@' holds p\npiece p\n";
const HEX: &str = "board hex\ntile '.'\npiece p\n";

fn changed(text: &str, change: DrawingChange) -> Result<String, String> {
    Ok(redrawn(&Document::of(text), 0, &change)?.text().into())
}

fn paint(cell: usize, symbol: &str) -> DrawingChange {
    DrawingChange::Paint(vec![cell], Symbol::new(symbol))
}

/// The rows are parted by `/`. They are not indented, unlike those that the engine writes.
fn grid(form: &str, rows: &str) -> String {
    format!("grid {form}\"\"\"\n{}\n\"\"\"\n", rows.replace('/', "\n"))
}

#[track_caller]
fn assert_redrawn(rules: &str, form: &str, before: &str, change: DrawingChange, after: &str) {
    let text = format!("{rules}{}", grid(form, before));
    assert_eq!(changed(&text, change), Ok(format!("{rules}{}", grid(form, after))));
}

#[test]
fn a_new_column_has_no_targets_where_a_blank_cannot_widen_the_board() {
    let broken = "#####/#@$./#####";
    let wider = || DrawingChange::Resize([1, 3, 6]);
    assert_redrawn(SOKOBAN, "", broken, wider(), "######/#@$./######");

    let open = "####/#@$.#/#####";
    assert_redrawn(SOKOBAN, "", open, wider(), "#### -/#@$.#-/#####-");
}

#[test]
fn a_floor_of_blanks_grows_between_posts() {
    let rules = "tile ' '\ntile '#' wall\ntile '@' holds p\npiece p\ngoal (1, 2)\n";
    let grown = changed(&format!("{rules}{}", grid("", "@#")), DrawingChange::Resize([1, 1, 3]));
    let posts = "    +---+---+---+\n    | @   #     |\n    +---+---+---+\n";
    assert_eq!(grown, Ok(format!("{rules}grid walls \"\"\"\n{posts}    \"\"\"\n")));
}

#[test]
fn a_target_goes_under_a_box_until_it_is_painted_again() {
    assert_redrawn(SOKOBAN, "", "#@$.#", paint(2, "."), "#@*.#");
    assert_redrawn(SOKOBAN, "", "#@*.#", paint(2, "."), "#@..#");
}

#[test]
fn targets_are_not_the_ground_however_many_there_are() {
    assert_redrawn(SOKOBAN, "", "@$../$$..", DrawingChange::Resize([1, 2, 5]), "@$..-/$$..-");
}

#[test]
fn a_place_that_links_name_moves_and_leaves_plain_ground() {
    let text = example("transit").unwrap().text;
    let moved = text.replace("home   . mill   . park   .", ".      home mill . park  .");
    assert_eq!(changed(text, paint(1, "home")), Ok(moved));
    let moved = text.replace("mill   . park   .", ".      mill park .");
    assert_eq!(changed(text, paint(3, "mill")), Ok(moved));
    assert!(
        changed(text, paint(2, "home"))
            .unwrap_err()
            .contains("`home` on `mill`")
    );

    let taller = text.replace(
        "airport\n        \"",
        "airport\n        .      . .      . .      . .\n        \"",
    );
    assert_eq!(changed(text, DrawingChange::Resize([1, 8, 7])), Ok(taller));
}

#[test]
fn a_piece_stands_on_the_target_that_it_is_painted_over() {
    assert_redrawn(SOKOBAN, "", "#@$.#", paint(3, "@"), "# $+#");
    assert_redrawn(SOKOBAN, "", "# $+#", paint(1, "@"), "#@$.#");
    assert_redrawn(SOKOBAN, "", "#@$.#", paint(3, "$"), "#@$*#");
    assert_redrawn(SOKOBAN, "", "#@ .#", paint(2, "*"), "#@*.#");
}

#[test]
fn a_piece_keeps_its_heading_on_other_ground() {
    let rules = "tile '.'\ntile 'x', 'N', 'E' is exit\ntile '^', 'N' holds p facing N\n\
        tile '>', 'E' holds p facing E\npiece p\n";
    assert_redrawn(rules, "", "^x", paint(1, ">"), ".E");
}

#[test]
fn a_piece_that_moves_erases_nothing_but_bare_ground() {
    let refusal = |rules: &str, rows: &str, cell: usize| {
        changed(&format!("{rules}{}", grid("", rows)), paint(cell, "@")).unwrap_err()
    };
    let on_exit = changed(&format!("{WALKER}{}", grid("", "@.X")), paint(2, "@")).unwrap();
    assert!(on_exit.contains("..X\n\"\"\"\nstart grid \"\"\"\n    ..@\n"), "{on_exit}");
    assert!(refusal(SOKOBAN, "#@$.#", 2).contains("`@` on `$`"));
    let rules = format!("{WALKER}tile 'K' {{ is key; holds p }}\n");
    assert!(refusal(&rules, "K.X", 1).contains("left of `K`"));
    assert_redrawn(WALKER, "", "@#X", paint(1, "@"), ".@X");
}

#[test]
fn a_piece_that_leaves_the_last_column_does_not_narrow_the_board() {
    assert_redrawn(SOKOBAN, "", "# $.@", paint(1, "@"), "#@$.-");
}

#[test]
fn lines_follow_their_hexagons_when_the_first_column_or_row_goes() {
    let lines = |start: &str, goal: &str, at: &str| {
        format!("start {start} // in\ngoal p == {goal} or p == (rows, cols)\nat {at} is odd\n")
    };
    let before =
        format!("{HEX}{}{}", grid("", " . ./. . ./ . ."), lines("(1, 2)", "(3, 4)", "(2, 3)"));
    let after =
        format!("{HEX}{}{}", grid("", " . ./  . ./ . ."), lines("(1, 1)", "(3, 3)", "(2, 2)"));
    assert_eq!(changed(&before, paint(5, " ")), Ok(after));

    let before = format!("{HEX}{}start (2, 1)\ngoal p.row == 3", grid("", " ./. ./ ."));
    let after = format!("{HEX}{}start (1, 1)\ngoal p.row == 2", grid("", ". ./ ."));
    assert_eq!(changed(&before, paint(1, " ")), Ok(after));
}

#[test]
fn a_line_that_levels_share_is_overridden_and_not_changed() {
    let text = |first: &str, own: &str| {
        let other = grid("", " . ./. .");
        format!(
            "{HEX}start (1, 2)\ngoal (1, 4)\nlevel \"a\" {{\n{}{own}}}\nlevel \"b\" {{\n{other}}}",
            grid("", first)
        )
    };
    let after = text(" . ./  .", "start (1, 1)\ngoal (1, 3)\n");
    assert_eq!(changed(&text(" . ./. .", ""), paint(4, " ")), Ok(after));
}

#[test]
fn hexagons_are_not_renumbered_under_a_line_that_may_name_one() {
    let text =
        |line: &str| format!("{HEX}{line}\n{}start (1, 2)\ngoal (1, 4)", grid("", " . ./. ."));
    assert!(
        changed(&text("def far = (2, 3)"), paint(4, " "))
            .unwrap_err()
            .contains("line 4")
    );
    let offset = "move hop { p = p + (1, 1) }";
    assert!(changed(&text(offset), paint(4, " ")).unwrap().contains(offset));
}

#[test]
fn rows_of_hexagons_do_not_close_up() {
    let text = format!("{HEX}{}start (1, 1)\ngoal (4, 2)", grid("", "./ ././ ."));
    let both = DrawingChange::Paint(vec![3, 4], Symbol::BLANK);
    assert!(changed(&text, both).unwrap_err().contains("between hexagons"));
}

#[test]
fn a_line_follows_the_outer_wall_that_it_names() {
    let text = |rows, cell| format!("{WALKER}{}at {cell}, (2, 2) is door\n", grid("", rows));
    let after = text("####/#@.#/####", "(2, 4)");
    assert_eq!(
        changed(&text("###/#@#/###", "(2, 3)"), DrawingChange::Resize([1, 3, 4])),
        Ok(after)
    );
}

#[test]
fn a_picture_of_walls_keeps_its_style() {
    let small = "o==o==o/!@    !/o==o==o";
    let wall = DrawingChange::Walls(vec![(0, Dir::E)]);
    assert_redrawn(WALKER, "walls ", small, wall, "o==o==o/!@ !  !/o==o==o");
    assert_redrawn(WALKER, "walls ", small, paint(1, "X"), "o==o==o/!@  X !/o==o==o");
    let large = "┌───┬───┬───┐/│ @ │       │/└───┴───┴───┘";
    assert_redrawn(
        WALKER,
        "walls ",
        "┌───┬───┐/│ @ │   │/└───┴───┘",
        DrawingChange::Resize([1, 1, 3]),
        large,
    );
}

#[test]
fn a_new_grid_leaves_a_comment_beside_its_brace() {
    let text = format!("{WALKER}grid 1 x 2 of '.'\nlevel \"a\" {{ // mine\n  goal exit\n}}\n");
    let own = "// mine\n  grid \"\"\"\n      @.\n      \"\"\"\n";
    assert_eq!(changed(&text, paint(0, "@")), Ok(text.replace("// mine\n", own)));
}
