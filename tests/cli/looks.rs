//! `about` and `look`, and what is drawn without them.

use std::collections::HashSet;

use crate::harness::*;

const ROW: &str = "grid 1 x 3 of '.'; start (1, 1); goal (1, 3)\n";

fn text(source: &str) -> Run {
    maze_with(&["draw", "-"], source).exits(0)
}

fn svg(source: &str) -> String {
    maze_with(&["draw", "-", "--solution", "--format", "svg"], source)
        .exits(0)
        .out
}

/// The fills of the shapes of one kind.
fn fills(svg: &str, element: &str) -> HashSet<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let shapes = document
        .descendants()
        .filter(|node| node.has_tag_name(element) && node.has_attribute("stroke"));
    shapes
        .filter_map(|node| node.attribute("fill").map(String::from))
        .collect()
}

#[test]
fn a_files_about_replaces_a_used_files_and_a_levels_is_added() {
    let folder = Folder::new();
    folder.write(
        "rules.maze",
        format!(
            "// Unused comment.\nabout \"\"\"\n  Go\n  east.\n\n  Then stop.\n  \"\"\"\n{WALKER}"
        ),
    );
    let draw = |own: &str| {
        let source = format!(
            "// My levels.\nuse \"rules.maze\"\n{own}\nlevel \"a\" {{ about \"Mind the gap.\"; {ROW} }}"
        );
        maze(&["draw", &folder.write("a.maze", source)]).exits(0)
    };
    draw("").prints("\n  Go east.\n\n  Then stop.\n\n  Mind the gap.\n");
    assert!(
        !draw("about \"Hurry.\"")
            .prints("\n  Hurry.\n\n  Mind the gap.\n")
            .out
            .contains("east")
    );
}

#[test]
fn without_an_about_the_opening_comment_or_the_goal_is_shown() {
    text(&format!("\n// Walk\n// east.\n\n// Not this.\n{WALKER}{ROW}"))
        .prints("\n\n  Walk east.\n\n  [.]");
    text(&format!("{WALKER}{ROW}")).prints("Get p to the goal.");
    text(&format!("{WALKER}grid 1 x 3 of '.'; start (1, 1); goal p.col > 2"))
        .prints("The goal: p.col > 2");
}

#[test]
fn a_symbols_look_wins_over_a_pieces_and_that_over_its_groups() {
    let source = |looks: &str| {
        format!(
            "tile '.'; tile 'a' holds one; tile 'b' holds all_; pieces all_; piece one in all_\n{looks}
            move go(p: all_) {{ step p E }}; grid \"\"\"\nab.\n\"\"\"; goal one == (1, 2)"
        )
    };
    text(&source("look one label \"1\"; look all_ label \"2\"")).prints("   1 {2} .\n");
    text(&source("look 'a' label \"0\"; look one label \"1\"; look all_ label \"2\""))
        .prints("   0 {2} .\n");
    text(&source("look all_ hidden")).prints("   . {.} .\n");
    let coloured =
        svg(&source("look all_ { shape disc; color \"Teal\" }; look 'a' colour \"#C60\""));
    assert!(fills(&coloured, "circle").is_superset(&["#008080".into(), "#cc6600".into()].into()));
}

#[test]
fn of_a_tiles_looks_the_later_and_the_further_in_wins() {
    let source = format!(
        "{WALKER}tile 'o' is coin; look 'o' label \"1\"; look coin label \"2\"; start (1, 1); goal (1, 3)
        grid \"\"\"\n.o.\n\"\"\"; level \"a\" {{ }}; level \"b\" {{ look 'o' label \"3\" }}"
    );
    text(&source).prints("[.] 2 {.}").prints("[.] 3 {.}").prints("2 coin");
}

#[test]
fn without_colour_a_look_that_is_only_colour_keeps_the_symbols() {
    let plain =
        maze(&["draw", "examples/water-sort.maze", "--level", "1"]).prints("│ b │ y │ r │ g │");
    assert!(!plain.out.contains('\x1b'));
    maze(&["draw", "examples/water-sort.maze", "--level", "1", "--color", "always"])
        .prints("\x1b[48;5;161m   ");
}

#[test]
fn without_looks_each_name_has_a_colour_and_each_set_a_mark() {
    let tiles =
        "tile '.'; tile other holds tiles; pieces tiles solid; move go(t: tiles) { step t E }
        grid \"\"\"\nabcdefghijklmnopqrst.\n\"\"\"; goal (1, 21) in tiles";
    assert_eq!(fills(&svg(tiles), "rect").len(), 20);
    let sets = format!(
        "{WALKER}{ROW}var wet: set of cell = {{(1, 2)}}; var hot: set of cell = {{(1, 3)}}
        lose p in wet and p in hot; var fuel: 0..9 = 7; var lit: bool = true; lose fuel == 0 or not lit"
    );
    text(&sets).prints("< > wet   | | hot").prints("fuel: 7   lit: yes");
    let texts = texts_of(&svg(&sets));
    assert!(
        ["wet", "hot", "p (you)", "goal", "fuel: 7"]
            .iter()
            .all(|&name| texts.contains(&name.into())),
        "{texts:?}"
    );
}

#[test]
fn a_goal_grid_is_a_picture() {
    let source =
        "tile '.'; tile 'A', 'B' holds ps; pieces ps solid; move go(p: ps, d: dir) { step p d }
        grid \"\"\"\nAB.\n...\n\"\"\"; goal grid \"\"\"\n...\nA.B\n\"\"\"";
    text(source).prints("  the goal:\n   .  .  .\n   A  .  B\n");
    assert!(texts_of(&svg(source)).contains(&"The goal:".into()));
}

#[test]
fn a_route_shows_every_piece_that_moves() {
    let source = format!(
        "{WALKER}piece cat; after {{ step cat W }}; grid 2 x 3 of '.'; start (1, 1); start cat at (2, 3); goal (1, 3)"
    );
    maze_with(&["solve", "-"], &source)
        .prints("[.]→ . →{.}")
        .prints("C ← . ← .");
    // The cat's way is dotted, from its cell to the first of its row.
    assert!(
        svg(&source).contains(r#"<path d="M134 90L90 90L41 90" stroke-width="3" stroke-dasharray"#)
    );
}

#[test]
fn links_have_their_values() {
    let source = format!(
        "{WALKER}{ROW}link (1, 1) <-> (1, 3) fare = 12; move ride(l: links(p)) cost l.fare {{ p = l.to }}"
    );
    text(&source).prints("(1, 3) → (1, 1) (12)");
    assert_eq!(texts_of(&svg(&source)).iter().filter(|text| *text == "12").count(), 1);
}

#[test]
fn a_look_that_has_no_value_or_never_ends_shows_nothing() {
    let source = format!(
        "{WALKER}{ROW}def far = first(c in cell: c.col > 9); def lost {{ while true {{ }}; return (1, 1) }}
        look far, lost label \"x\""
    );
    maze_with(&["draw", "-", "--steps"], source)
        .exits(0)
        .prints("[.] . {.}      . [.]{.}");
}
