//! What a booklet says. `tests/browser` prints one.

use crate::harness::*;

const CORRIDOR: &str = "grid 1 x 4 of '.'\nstart (1, 1)\ngoal (1, 4)\n";

fn booklet(text: &str, options: &[&str]) -> Run {
    maze_with(&[&["draw", "-", "--format", "booklet"], options].concat(), text)
}

/// The title page, the pages of puzzles, and the answers.
fn parts(run: &Run) -> [&str; 3] {
    let (_, body) = run.out.split_once("<section class=\"title-page\">").unwrap();
    let (title_page, rest) = body.split_once("<section class=\"puzzles\"").unwrap();
    let (puzzles, answers) = rest.split_once("<section class=\"answers\">").unwrap();
    [title_page, puzzles, answers]
}

#[test]
fn the_rules_are_told_once_and_a_note_stands_by_its_puzzle() {
    let levels = "level \"a\" { about \"Mind the step.\" }\nlevel \"b\" { goal (1, 2) }";
    let run = booklet(&format!("about \"Walk.\"\n{WALKER}{CORRIDOR}{levels}"), &[]).exits(0);
    let [title_page, puzzles, answers] = parts(&run);
    assert!(title_page.contains("<p>Walk.</p>") && title_page.contains("Get p to the goal."));
    assert!(!title_page.contains("The moves") && !puzzles.contains("Walk."));
    for text in ["Mind the step.", "Best: 3 moves", "Best: 1 move<"] {
        assert!(puzzles.contains(text), "{text}");
    }
    assert_eq!(answers.matches("<article").count(), 2);
    assert_eq!(run.err, "");
}

#[test]
fn without_an_about_the_moves_are_listed_where_they_hold() {
    let hop = "level \"b\" { move long_hop(n: 2..20) cost 2 { p += E * n } }";
    let run = booklet(&format!("{WALKER}{CORRIDOR}level \"a\" {{}}\n{hop}"), &[])
        .exits(0)
        .complains("add `about");
    let [title_page, puzzles, _] = parts(&run);
    assert!(title_page.contains("<li>walk: choose north, east, south or west</li>"));
    assert!(!title_page.contains("long hop"));
    assert!(puzzles.contains("long hop: choose a number (costs 2)"));
    assert!(puzzles.contains("Best: cost 2"));
}

#[test]
fn a_level_that_is_no_puzzle_is_left_out_and_takes_no_number() {
    let levels =
        "level \"shut\" { at (1, 2) wall }\nlevel \"there\" { goal (1, 1) }\nlevel \"open\" {}";
    let text = format!("{WALKER}{CORRIDOR}{levels}");
    booklet(&text, &[])
        .exits(0)
        .complains("level \"shut\": left out, since it is unsolvable")
        .complains("level \"there\": left out, since its start meets the goal")
        .prints("1 puzzle,")
        .prints(">1</span> <span class=\"name\">open<");
    let run = booklet(&text, &["--level", "1-2"])
        .exits(1)
        .complains("no level is left");
    assert_eq!(run.out, "");
}

#[test]
fn an_icon_that_means_something_else_in_one_level_is_explained_there() {
    let rules = "tile '.'\ntile 'x'\nlook 'x' color \"red\"\npiece p\nmove walk(d: dir) { step p d }\n\
                 start (1, 1)\ngoal (1, 3)\ngrid \"\"\"\n.x.\n\"\"\"\n";
    let levels = "level \"a\" { tile 'x' is lava }\nlevel \"b\" { tile 'x' is jam }";
    let run = booklet(&format!("{rules}{levels}"), &[]).exits(0);
    let [title_page, puzzles, _] = parts(&run);
    assert!(title_page.contains(">lava<") && !title_page.contains(">jam<"));
    assert!(puzzles.contains(">jam<") && !puzzles.contains(">lava<"));
}

#[test]
fn things_that_differ_only_in_colour_get_its_initial() {
    let with_rival = |colour: &str| {
        let rival = format!("piece q\nstart q at (1, 2)\nlook q color \"{colour}\"");
        let looks = "look p color \"crimson\"\nlook p, q { shape disc; label \"\" }";
        booklet(&format!("{WALKER}{CORRIDOR}{rival}\n{looks}"), &[]).exits(0)
    };
    let alike = with_rival("seagreen");
    let [title_page, puzzles, _] = parts(&alike);
    assert!(puzzles.contains(">R</text>") && puzzles.contains(">G</text>"));
    assert!(title_page.contains("a small letter stands for it"));
    assert!(!with_rival("yellow").out.contains(">R</text>"));
}

#[test]
fn a_pdf_is_left_to_the_browser() {
    let folder = Folder::new();
    booklet(WALKER, &["-o", &folder.path("a.pdf")])
        .exits(2)
        .complains("print that from a browser");
}

#[test]
fn a_number_that_only_a_caption_has_is_explained() {
    const NOTE: &str = "A number that is not on the board";
    let rules = "tile '.'; tile 'o' holds balls; pieces balls; var n: 0..30 = 0
        move roll(b: balls) { require n % 2 == 0; step b E; n += 1 }
        move rest { require n % 2 == 1; n += 1 }
        grid \"\"\"\no........\no........\n\"\"\"\n";
    let answer_of = |moves| booklet(&format!("{rules}goal n == {moves}"), &[]).exits(0);
    answer_of(30).prints("(2)(4) rest").prints(NOTE);
    // In a short route, each rest has a stage of its own.
    assert!(!answer_of(4).out.contains(NOTE));
}
