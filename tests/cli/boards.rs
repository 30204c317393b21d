//! Every command on the other boards, and on tiles that change.

use serde_json::json;

use crate::harness::*;

const WALKER: &str = "tile '.'; tile '#' wall; tile 'S' holds p; tile 'X' is exit\n\
    piece p; move walk(d: dir) { step p d }; goal exit\n";

fn walker(board: &str, grid: &str) -> String {
    format!("board {board}\n{WALKER}grid \"\"\"\n{grid}\n\"\"\"\n")
}

fn solved(text: &str) -> Run {
    maze_with(&["solve", "-"], text).exits(0)
}

#[test]
fn hexagons_are_staggered() {
    solved(&walker("hex", " S #\n# . X"))
        .prints("    [S]  #\n      ↘\n   #   . →{X}\n")
        .prints("walk(SE) walk(E)");
}

#[test]
fn floors_are_labelled_and_their_cells_have_three_numbers() {
    let text = walker("floors", "S#\n\n.X");
    solved(&text).prints("floor 1").prints("floor 2").prints("S▲");
    let run = maze_with(&["solve", "--json", "-"], &text);
    assert_eq!(run.column("result", "path"), json!([[[1, 1, 1], [2, 1, 1], [2, 1, 2]]]));
}

#[test]
fn neither_a_wrap_nor_a_jump_goes_through_a_wall() {
    solved(&walker("wrap across", "S#X"))
        .prints("←[S]  #  {X}←")
        .prints("left and right wrap");
    let jumped = solved(&(walker("square", "S#X") + "move hop { p += E * 2 }"));
    assert!(!jumped.prints("hop").out.contains('→'));
}

#[test]
fn changed_tiles_are_shown_as_they_end() {
    let text = "tile 'o' is lit; tile '.'; move put_out(c: lit) { c.symbol = '.' }\n\
        grid 1 x 2 of 'o'; goal lit == {}";
    solved(text).prints(" o  o        .  .\n");
}

#[test]
fn without_a_board_each_move_shows_the_variables() {
    maze(&["solve", "examples/jugs.maze"]).prints("pour(1, 2)  // jug = [3, 11, 0]");
    let set = ["--level", "1", "--set", "shares=[3, 11, 0]"];
    maze(&[&["solve", "examples/jugs.maze"], &set[..]].concat())
        .exits(0)
        .prints("cost 1,");
}

#[test]
fn a_refusal_by_a_domain_is_in_the_explanation() {
    let text = "tile '.'; var lit: set of cell = {(1, 1)}; grid 3 x 3 of '.'; goal lit == {}\n\
        move press(c: cell) { let s = {c, c + N, c + E, c + S, c + W}; lit = (lit - s) + (s - lit) }";
    solved(text)
        .prints("unsolvable")
        .prints("`lit` would leave its domain: (0, 1) is off the board");
}

#[test]
#[ignore = "long"]
fn every_example_verifies_its_own_report_and_draws_in_every_format() {
    for path in files("examples", "maze") {
        let on_first = |command: &[&str], input: &str| {
            maze_with(&[command, &[path.to_str().unwrap(), "--level", "1"]].concat(), input)
        };
        let report = on_first(&["solve"], "").exits(0).out;
        let verdict = on_first(&["verify", "--json"], &report).exits(0);
        assert_eq!(verdict.column("verification", "best"), json!([true]), "{path:?}");
        for format in ["html", "dot"] {
            let drawn = on_first(&["draw", "--max-states", "3000", "--format", format], "");
            assert!(
                drawn.out.is_empty() == drawn.err.contains("states"),
                "{path:?}: {}",
                drawn.err
            );
        }
    }
}

#[test]
fn a_collection_has_floors_and_hexagons() {
    let folder = Folder::new();
    let costs = |board: &str, grids: &str| {
        let rules = folder.write("rules.maze", format!("board {board}\n{WALKER}"));
        let run = maze_with(&["solve", "--json", &rules, "--grids", "-"], grids).exits(0);
        json!([run.column("result", "level"), run.column("result", "cost")])
    };
    assert_eq!(
        costs("floors", "S#\n\n.X\n\n\nS.\n\n..\n\n.X\n\n; flat\nSX\n"),
        json!([["1", "2", "flat"], [2, 3, 1]])
    );
    assert_eq!(
        costs("hex", "The bee\n S #\n# . X\n\nS . . X\n"),
        json!([["The bee", "2"], [2, 3]])
    );
}

#[test]
fn generate_writes_back_any_board() {
    let generate = |text: &str, vary: &str| {
        maze_with(&["generate", "-", "--vary", vary, "--tries", "300"], text)
    };
    for (board, grid, vary) in [
        ("hex", " S . .\n. . . .\n . . X", ".#"),
        ("hex floors", " S .\n. . .\n\n . .\n. . X", "turns"),
        ("floors", "S..\n...\n\n...\n..X", "walls"),
        ("diagonal wrap", "S....\n.....\n..X..", ".#"),
    ] {
        let text = walker(board, grid).replace("holds p", "holds p facing E");
        let made = generate(&text, vary).exits(0).prints(&format!("board {board}")).out;
        maze_with(&["test", "-"], made).exits(0).prints("1 passed");
    }
    generate(&walker("hex", "S X"), "walls")
        .exits(2)
        .complains("square board");
    generate(&read("examples/jugs.maze"), "x")
        .exits(2)
        .complains("this level has no board, so give `jug`");
}
