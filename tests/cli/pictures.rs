//! A level's pictures: the marks of edges and the `start grid`, as they are read and written back.

use serde_json::json;

use crate::harness::*;

const GATES: &str = r#"
tile ' '
tile '@' holds you
tile 'X' is out
edge ':', ';' wall if shut
piece you
var shut: bool = true
move walk(d: dir) { step you d }
move flip { shut = not shut }
goal out
"#;

const ICE: &str = r#"
tile '.'
tile '~' is ice
tile '#' wall
tile 'a', 'b' holds stones
pieces stones solid
move flick(s: stones, d: dir) {
    step s d
    while s in ice and can_step(s, d) { step s d }
}
goal pattern """
    ab
    """
level "pond" {
    grid """
        ~~.~
        ~#~~
        ~~~.
        """
    start grid """
        a.b.
        ....
        ....
        """
    expect wins "flick((1, 3), W)"
    expect count(stones) == 2 after ""
}
"#;

fn walls(picture: &str) -> String {
    format!("grid walls \"\"\"\n{picture}\n\"\"\"\n")
}

/// A generated file, which is formatted and meets its own `expect` lines.
fn generated(program: &str, options: &[&str]) -> String {
    let run = maze_with(&[&["generate", "-", "--tries", "300"], options].concat(), program);
    let text = run.exits(0).out;
    maze_with(&["fmt", "--check", "-"], &text).exits(0);
    maze_with(&["test", "-"], &text).exits(0);
    text
}

fn cost_of(program: &str) -> u64 {
    number(&maze_with(&["solve", "--json", "-"], program).column("result", "cost")[0])
}

#[test]
fn an_edge_opens_in_every_style_of_walls() {
    for picture in [
        "+---+---+\n| @ : X |\n+---+---+",
        "o---o\n| @ |\no-:-o\n| X |\no---o",
        "┌───┬───┐\n│ @ : X │\n└───┴───┘",
        " _______\n|_@_:_X_|",
    ] {
        assert_eq!(cost_of(&format!("{GATES}{}", walls(picture))), 2, "{picture}");
    }
}

#[test]
fn each_floor_keeps_its_own_marks() {
    let floors = walls("+-+\n|@|\n+-+\n\n+-+-+\n| :X|\n+-+-+");
    assert_eq!(cost_of(&format!("board floors\n{GATES}{floors}")), 3);
}

#[test]
fn a_collection_may_draw_with_the_marks_of_edges() {
    let folder = Folder::new();
    let rules = folder.write("rules.maze", format!("board wrap across\n{GATES}"));
    let boards = "; first\n+-+-+-+\n;@| |X;\n+-+-+-+\n\n; second\no:o:o:o\n|@:X| |\no:o:o:o\n";
    let run = maze_with(&["solve", "--json", &rules, "--grids", "-"], boards).exits(0);
    assert_eq!(run.column("result", "level"), json!(["first", "second"]));
    assert_eq!(run.column("result", "cost"), json!([2, 2]));
}

#[test]
fn the_generator_leaves_an_edge_that_opens_where_it_is() {
    let picture = walls("+-+-+-+\n|@:   |\n+ + +;+\n|    X|\n+-+-+-+");
    let text = generated(&format!("{GATES}{picture}"), &["--vary", "walls"]);
    assert!(text.contains("| @ :") && text.contains("+;;;+"), "{text}");
    assert!(cost_of(&text) > 3, "{text}");
}

#[test]
fn the_generator_writes_plain_walls_with_a_mark_that_no_edge_names() {
    let rules = GATES.replace("':', ';'", "'-', '|'");
    let picture = walls("+=+=+\n!@| !\n+ +-+\n!  X!\n+=+=+");
    let text = generated(&format!("{rules}{picture}"), &["--vary", "walls"]);
    assert!(text.contains("+===+===+") && text.contains("! @ |"), "{text}");
}

#[test]
fn the_generator_keeps_a_start_grid_or_moves_its_pieces() {
    let kept = generated(ICE, &["--vary", "~#"]);
    assert!(kept.contains("a.b.\n"), "{kept}");

    let moved = generated(ICE, &["--vary", "stones"]);
    assert!(moved.contains("~~.~\n") && !moved.contains("a.b.\n"), "{moved}");
    assert_eq!(moved.matches("start grid").count(), 1);
    assert!(cost_of(&moved) > 1, "{moved}");
}

#[test]
fn a_generated_level_keeps_just_the_tests_that_it_passes() {
    let text = generated(ICE, &["--vary", "stones"]);
    assert!(text.contains("expect count(stones) == 2 after") && !text.contains("wins"), "{text}");
}

#[test]
fn an_added_level_passes_the_tests_that_all_levels_share() {
    let folder = Folder::new();
    let shared = format!("{ICE}\nexpect (1, 1) in stones after \"\"\n");
    let path = folder.write("a.maze", &shared);
    maze(&["generate", &path, "--vary", "stones", "--tries", "300", "--append"]).exits(0);
    assert_eq!(maze(&["test", "--json", &path]).column("test", "passed"), json!([true, true]));

    let pinned = format!(
        "{ICE}\nexpect stones == {{(1, 1), (1, 3)}} and first(stones((1, 1))).name == 'a' after \"\"\n"
    );
    let path = folder.write("b.maze", pinned);
    maze(&["generate", &path, "--vary", "stones", "--tries", "300", "--append"])
        .exits(1)
        .complains("outside any level");
}

#[test]
fn a_moved_piece_keeps_the_values_that_its_symbol_gives() {
    let program = r#"
        tile '.'
        tile 'X', 'H' is out
        tile 'h' holds hero with fuel = 2
        tile 'H' holds hero with fuel = 9
        piece hero { var fuel: 0..9 = 0 }
        move walk(d: dir) { step hero d; hero.fuel -= 1 }
        goal hero == (1, 1)
        grid """
            .h.X.XXX
            """
    "#;
    assert_eq!(cost_of(&generated(program, &["--vary", "hero"])), 2);
}

#[test]
fn a_group_that_starts_empty_can_still_be_filled() {
    let level = |moves: &str| {
        format!(
            r#"
            tile '.'
            tile 'o', 'x' holds eggs with age = 2
            piece hen in eggs {{ var laid: 0..2 = 0 }}
            pieces eggs limit 3 {{ var age: 0..2 = 0 }}
            pieces foxes {{ var cunning: 0..9 = 7 }}
            {moves}
            grid """
                .xx
                """
            start (1, 1)
            start foxes at (1, 1)
            goal count(e in eggs: true) == 3 and first(foxes((1, 1))).cunning == 7
            expect needs eggs
            "#
        )
    };
    maze_with(&["test", "-"], level("move wait { }")).exits(0);
    let laying = level("move lay { add eggs at hen; hen.laid += 1 }");
    maze_with(&["test", "-"], laying).exits(1).complains("lay lay");
}
