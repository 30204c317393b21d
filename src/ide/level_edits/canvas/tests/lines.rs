//! The brushes for what lines give, and how those lines follow the board.

use super::drafter::Drafter;
use crate::tools::import::example;

const WALKER: &str = "tile '.'\ntile '#' wall\npiece p\nmove go(d: dir) { step p d }\n";

fn walker(rest: &str, level: usize) -> Drafter {
    Drafter::new(&format!("{WALKER}{rest}"), level)
}

fn first_level_of(name: &str) -> Drafter {
    Drafter::new(example(name).unwrap().text, 0)
}

fn names(drafter: &Drafter) -> Vec<String> {
    drafter.brushes().into_iter().map(|set| set.name).collect()
}

#[test]
fn a_thing_has_one_brush_on_any_ground_and_in_any_rotation() {
    assert_eq!(
        names(&first_level_of("sokoban")),
        ["wall", "floor", "target", "boxes", "keeper", "thin wall"]
    );
    let theseus =
        ["crossing", "straight", "dead end", "junction", "closed", "start", "goal", "thin wall"];
    assert_eq!(names(&first_level_of("theseus")), theseus);
}

#[test]
fn a_second_tap_turns_a_tile_clockwise() {
    let mut drafter = first_level_of("theseus");
    let mut key = drafter.key("dead end");
    let mut seen = String::new();
    for _ in 0..5 {
        key = drafter.stroke(&key, vec![0], Vec::new()).unwrap();
        seen += &drafter.draft().drawing.symbol_at(0).to_string();
    }
    assert_eq!(seen, "^>v<^");
}

#[test]
fn a_level_without_a_start_or_a_goal_gets_them() {
    let mut drafter = walker("level \"a\" {\n    grid 2 x 2 of '.'\n}\n", 0);
    drafter.drag("start", &[(1, 2)]);
    drafter.drag("goal", &[(2, 1)]);
    drafter.assert_has("of '.'\n    start (1, 2)\n    goal (2, 1)\n}");
}

#[test]
fn a_start_turns_and_never_leaves_the_board() {
    let mut drafter = first_level_of("abbott");
    drafter.drag("start", &[(3, 1)]);
    drafter.assert_has("start (3, 1) leaving E\n    goal (3, 3)");
    drafter.drag("start", &[(1, 3)]);
    drafter.assert_has("start (1, 3) leaving S\n    goal (3, 3)");
    drafter.drag("start/facing", &[(1, 3)]);
    drafter.assert_has("start (1, 3) facing S\n    goal (3, 3)");
}

#[test]
fn members_come_and_go_and_keep_their_values_when_they_turn() {
    let rules = "pieces foes { var hp: 1..2 = 1 }\ngrid 2 x 2 of '.'\nstart (1, 1)\ngoal (2, 2)\n";
    let mut drafter =
        walker(&format!("{rules}start foes at (1, 2) facing S with hp = 2 // big\n"), 0);
    drafter.drag("foes", &[(1, 2)]);
    drafter.drag("foes", &[(2, 1)]);
    drafter.assert_has("(1, 2) facing W with hp = 2 // big\n");
    drafter.assert_has("start foes at (2, 1)");
    drafter.drag("foes", &[(1, 2)]);
    assert!(!drafter.text().contains("foes at (1, 2)"));
}

#[test]
fn a_cell_in_a_shared_goal_or_def_is_moved_for_one_level() {
    let mut klotski = first_level_of("klotski");
    klotski.drag("goal", &[(1, 2)]);
    klotski.assert_has("\ngoal general == (4, 2)\n");
    klotski.assert_has("    goal general == (1, 2)\n");
    let mut pegs = first_level_of("peg-solitaire");
    pegs.drag("middle", &[(3, 4)]);
    pegs.assert_has("\ndef middle = (4, 4)\n");
    pegs.assert_has("    def middle = (3, 4)\n");
}

#[test]
fn a_path_gives_and_takes_the_arrows_along_it() {
    let mut drafter = first_level_of("abbott");
    let before = drafter.text().to_owned();
    let path = [(3, 1), (3, 2), (3, 3), (2, 3)];
    drafter.drag("turns", &path);
    drafter.assert_has("    at (3, 2) turns E: F\n    at (3, 3) turns E: L\n");
    drafter.drag("turns", &path);
    assert_eq!(drafter.text(), before);
}

#[test]
fn a_link_leaves_its_chain_and_goes_with_its_station() {
    let mut drafter = first_level_of("transit");
    drafter.drag("bus", &[(1, 3), (3, 3)]);
    drafter.assert_has("link 'home' <-> 'pier', 'school' <-> 'park' <-> 'market', 'bank'");
    drafter.drag("station", &[(2, 2)]);
    drafter.drag("tram/one way", &[(2, 2), (1, 1)]);
    drafter.assert_has("'bridge' <-> 'castle', 'A' -> 'home' { line = tram }");
    drafter.drag("gap", &[(3, 3)]);
    assert!(!drafter.text().contains("'pier'") && drafter.draft().error.is_none());
}

#[test]
fn each_drag_makes_a_car_unless_it_starts_on_one() {
    let mut drafter = first_level_of("rush-hour");
    drafter.drag("cars", &[(6, 2), (6, 3)]);
    drafter.drag("cars", &[(6, 3), (6, 4)]);
    drafter.drag("red", &[(5, 2), (5, 3)]);
    drafter.assert_has("..F.D.\n        ..EED.\n        BAA.HH\n        BIII..\n");
}

#[test]
fn a_goal_grid_is_drawn_on_and_follows_the_board() {
    let mut drafter = first_level_of("sliding-tiles");
    drafter.is_goal = true;
    drafter.drag("tiles", &[(1, 1), (2, 4)]);
    drafter.resize([1, 2, 5]).unwrap();
    drafter.assert_has("RATS.\n        TAR..\n");
    drafter.assert_has(".TAR.\n        ARTS.\n");
}

#[test]
fn new_cells_get_the_attributes_that_they_owe() {
    let mut drafter = first_level_of("alice");
    drafter.resize([1, 5, 4]).unwrap();
    drafter.drag("ways", &[(5, 2), (4, 3)]);
    drafter.assert_has("at (5, 1), (5, 3), (5, 4) ways = {}\n    at (5, 2) ways = {NE}\n");
}

#[test]
fn shrinking_moves_a_start_and_a_goal_and_drops_what_else_is_said_of_lost_cells() {
    let lines = "start (3, 3)\ngoal (3, 2)\nat (1, 1), (3, 1) is a\nat (1, 2) aim = {(1, 1), (1, 3)}\n\
        link (1, 1) -> (1, 2) -> (1, 3)\nexpect p == (3, 3) after \"\"\nexpect cost 1\n";
    let mut drafter = walker(&format!("grid 3 x 3 of '.'\n{lines}"), 0);
    drafter.resize([1, 2, 2]).unwrap();
    drafter.assert_has(
        "start (2, 2)\ngoal (1, 2)\nat (1, 1) is a\nat (1, 2) aim = {(1, 1)}\nlink (1, 1) -> (1, 2)\nexpect cost 1\n",
    );
    assert!(drafter.note.contains("`expect`"));
}

#[test]
fn comments_outlive_the_code_that_a_change_takes_out() {
    let lines =
        "start (1, 1)\nat (3, 1) is a // one\nat (3, 2), // two\n(1, 2) is b\ngoal (2, 2)\n";
    let mut drafter = walker(&format!("grid 3 x 3 of '.'\n{lines}"), 0);
    drafter.resize([1, 2, 3]).unwrap();
    drafter.assert_has("start (1, 1)\n// one\nat (1, 2) is b\ngoal (2, 2)\n// two\n");
}

#[test]
fn a_line_that_goes_takes_its_semicolon() {
    let level = "grid 2 x 2 of '.'; start foes at (1, 2); start (1, 1); goal (2, 2)";
    let mut drafter = walker(&format!("pieces foes\nlevel \"a\" {{ {level} }}"), 0);
    drafter.drag("foes", &[(1, 2)]);
    drafter.assert_has("of '.'; start (1, 1); goal");
}

#[test]
fn the_cells_of_expect_lines_follow_their_hexagons() {
    let rules = "board hex\ntile '.'\npiece p\nmove hop(c: cell) { p = c }\nmove idle(a: 1..3, b: 1..3) { }\n";
    let level = "grid \"\"\"\n . .\n. . .\n\"\"\"\nstart (1, 2)\ngoal (1, 4)\n";
    let test = "expect p == (2, 3) after \"idle(2, 3) hop((2,3))\"";
    let mut drafter = Drafter::new(&format!("{rules}{level}{test}"), 0);
    drafter.drag("no cell", &[(2, 1)]);
    drafter.assert_has("expect p == (2, 2) after \"idle(2, 3) hop((2,2))\"");
}

#[test]
fn lines_that_add_up_are_copied_to_each_level_before_one_changes_them() {
    let shared = "grid 3 x 3 of '.'\nstart (1, 1)\ngoal (1, 2)\nat (2, 2), (3, 3) toll = 1\n";
    let levels = "level \"a\" {\n    at (2, 2) toll = 2\n}\nlevel \"b\" {\n}\nlevel \"c\" {\n}\n";
    let mut drafter = walker(&format!("{shared}{levels}"), 1);
    drafter.resize([1, 2, 3]).unwrap();
    drafter.assert_has(
        "goal (1, 2)\nlevel \"a\" {\n    at (3, 3) toll = 1\n    at (2, 2) toll = 2\n}",
    );
    drafter
        .assert_has("    at (2, 2) toll = 1\n}\nlevel \"c\" {\n    at (2, 2), (3, 3) toll = 1\n}");
}

#[test]
fn a_variable_that_holds_a_cell_moves_once() {
    let shared = "grid 3 x 3 of '.'\nstart (1, 1)\nvar den: cell = (3, 3)\ngoal p == den\n";
    let mut drafter = walker(&format!("{shared}level \"a\" {{\n    var den = (1, 3)\n}}\n"), 0);
    drafter.drag("den", &[(3, 1)]);
    drafter.resize([1, 2, 3]).unwrap();
    drafter.assert_has("of '.'\n    var den = (2, 1)\n}");
}

#[test]
fn a_number_is_set_for_one_level() {
    let mut jugs = first_level_of("jugs");
    jugs.set_number("size", &[8, 5, 3]);
    jugs.assert_has("    def size = [8, 5, 3]\n    def shares");
    let mut crucible = first_level_of("crucible");
    crucible.set_number("most", &[4]);
    crucible.assert_has("\ndef most = 3");
    crucible.assert_has("    def most = 4\n");
}

#[test]
fn each_level_has_its_own_error() {
    let levels = "level \"a\" { grid 1 x 1 of 'q' }\nlevel \"b\" { grid 1 x 1 of '.' }\nlevel \"c\" { grid 1 x 2 of '.' }";
    for level in [1, 2] {
        let drafter = walker(&format!("goal (1, 1)\n{levels}"), level);
        assert_eq!(drafter.draft().error.as_deref(), Some("`p` is nowhere on the board"));
    }
}
