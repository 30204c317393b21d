//! A file with very many declarations of one kind takes memory in proportion to its size.

use crate::harness::*;

const COUNT: usize = 10_000;
/// A table with even four bytes for each pair of declarations would not fit in this.
const MEMORY: [&str; 2] = ["--max-memory", "300M"];

/// Each line gets its number, and a cell of its own.
fn lines(line: impl Fn(usize, &str) -> String) -> String {
    let cell = |number: usize| format!("({}, {})", number / 100 + 1, number % 100 + 1);
    (0..COUNT).map(|number| line(number, &cell(number)) + "\n").collect()
}

fn on_a_large_board(rules: &str) -> String {
    format!("{WALKER}grid 100 x 100 of '.'; start (1, 1); goal (1, 3)\n{rules}")
}

#[track_caller]
fn assert_solved_and_drawn(text: &str) {
    let args = ["draw", "-", "--solution", "--format", "svg"];
    maze_with(&[&args[..], &MEMORY].concat(), text)
        .exits(0)
        .prints("cost 2");
}

#[test]
fn each_cell_may_have_a_tag_and_a_look_of_its_own() {
    let rules = lines(|n, cell| format!("at {cell} is t{n}\nlook t{n} color \"red\""));
    assert_solved_and_drawn(&on_a_large_board(&rules));
}

#[test]
fn each_cell_may_have_an_attribute_of_its_own() {
    let rules = lines(|n, cell| format!("at {cell} a{n} = {n}"));
    let check = "after { require (100, 100).a9999 == 9999 and (1, 1) not in a9999 }";
    assert_solved_and_drawn(&on_a_large_board(&(rules + check)));
}

#[test]
fn each_cell_may_turn_by_itself() {
    let turns = lines(|_, cell| format!("rotate {cell} clockwise"));
    let text = on_a_large_board(&format!("tile '.' doors E W\nmove turn {{\n{turns}}}"));
    maze_with(&[&["draw", "-"], &MEMORY[..]].concat(), text).exits(0);
}

#[test]
fn each_level_may_have_a_tag_of_its_own() {
    let levels = lines(|n, _| format!("level \"{n}\" {{ at (1, 2) is t{n} }}"));
    let text = format!("{WALKER}grid 1 x 3 of '.'; start (1, 1); goal (1, 3)\n{levels}");
    maze_with(&[&["check", "-"], &MEMORY[..]].concat(), text)
        .exits(0)
        .prints("10,000 levels");
}

#[test]
#[ignore = "long"]
fn the_innermost_of_many_locals_counts_and_a_refused_try_gives_each_back() {
    let locals = lines(|n, _| format!("var x{n} = {n}\ntry {{ x{n} += 1; require false }}"));
    let checks = "if x0 == 0 { let x5 = 0; require x5 == 0 }
        try { x5 += 1; try { x5 += 10 }; try { x6 = 0; require false }; require x6 == 6; require false }
        try { try { x7 += 1; require false } else { x7 += 2 } }
        require x5 == 5 and x7 == 9 and x9999 == 9999";
    let text = format!(
        "{WALKER}grid 1 x 3 of '.'; start (1, 1); goal (1, 3)\nafter {{\n{locals}{checks}\n}}"
    );
    assert_solved_and_drawn(&text);
}
