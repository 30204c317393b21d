//! How `draw --solution` cuts an answer into stages. `src/tests/random/answers.rs` has the geometry.

use crate::harness::*;

/// Every text of the picture of a program's answer.
fn texts(program: &str) -> Vec<String> {
    texts_of(
        &maze_with(&["draw", "-", "--solution", "--format", "svg"], program)
            .exits(0)
            .out,
    )
}

fn captions(program: &str) -> Vec<String> {
    let mut texts = texts(program);
    texts.retain(|text| text.starts_with("move") || text == "the end");
    texts
}

/// The walker must fetch something from the third cell, and come back to the first.
const ERRAND: &str = "tile '.'; piece p; var has: bool = false; look has hidden
    grid 1 x 3 of '.'; start (1, 1); goal has and p == (1, 1)
    move walk(d: dir) { step p d }\n";

#[test]
fn a_plain_route_is_one_picture() {
    let texts = texts(&format!("{WALKER}grid 3 x 3 of '.'; start (1, 1); goal (3, 3)"));
    assert!(texts.contains(&"⇒".into()) && !texts.contains(&"1".into()), "{texts:?}");
}

#[test]
fn a_route_is_cut_where_it_turns_back() {
    let program = format!("{ERRAND}after {{ if p == (1, 3) {{ has = true }} }}");
    assert_eq!(captions(&program), ["moves 1–2", "moves 3–4"]);
}

#[test]
fn a_move_on_the_spot_has_a_letter_that_the_caption_explains() {
    let texts = texts(&format!("{ERRAND}move grab {{ require p == (1, 3); has = true }}"));
    assert!(texts.contains(&"G".into()), "{texts:?}");
    assert!(texts.join(" ").contains("moves 1–3: G = grab"), "{texts:?}");
}

#[test]
fn moves_that_would_look_alike_are_named() {
    let program = "tile '.'; piece p; var marks: 0..1 = 0
        grid 1 x 2 of '.'; start (1, 1); goal marks == 1
        move walk { step p E }
        move stamp { step p E; marks = 1 }";
    assert_eq!(captions(program), ["move 1: stamp"]);
}

#[test]
fn a_cell_that_is_tapped_again_has_a_count() {
    let program = "tile '.'; var turns: map of cell to 0..3 = 0; look turns hidden
        grid 1 x 2 of '.'; goal turns[(1, 1)] == 3 and turns[(1, 2)] == 1
        move twist(c: cell) { turns[c] += 1 }";
    assert_eq!(captions(program), ["moves 1–4: twist"]);
    assert!(texts(program).contains(&"×3".into()));
}

#[test]
fn without_a_board_each_step_has_the_variables_that_it_changes() {
    let program = "board none; var n: 1..9 = 1; var spare: 0..1 = 0; goal n == 4
        move double { n = 2 * n }";
    let texts = texts(program);
    let steps = ["1. double → n: 2".to_string(), "2. double → n: 4".to_string()];
    assert!(texts.ends_with(&steps), "{texts:?}");
}

#[test]
fn an_endless_answer_says_what_it_leaves_out() {
    let program = "tile '.'; piece p; var n: 0..1000 = 0; goal n == 1000
        grid 1 x 2 of '.'; start (1, 1)
        move walk(d: dir) { step p d; n += 1 }";
    let texts = texts(program);
    assert!(texts.contains(&"move 120".into()) && texts.contains(&"the end".into()));
    assert!(texts.join(" ").contains("Not shown: moves 121–1,000."), "{texts:?}");
}

#[test]
fn sliding_blocks_take_several_moves_to_a_stage() {
    let stages = captions(&read("examples/klotski.maze"));
    assert!((4..=10).contains(&stages.len()), "{stages:?}");
    assert_eq!(stages.last().unwrap(), "the end");
}
