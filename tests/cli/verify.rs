//! `verify`.

use crate::harness::*;

fn verify(moves: &str) -> Run {
    maze(&["verify", "examples/theseus.maze", "--moves", moves])
}

#[test]
fn whatever_solve_prints_is_verified_as_best() {
    for path in files("examples", "maze") {
        let path = path.to_str().unwrap();
        for solve in [&["solve", path][..], &["solve", "--json", path]] {
            maze_with(&["verify", path], maze(solve).out).exits(0).prints("which is the best");
        }
    }
}

#[test]
fn it_tells_a_win_from_the_best_and_from_no_win() {
    verify("press, press press walk( S )").exits(0).prints("which is the best");
    verify(r#"["press","press","press","walk(S)"]"#).exits(0);
    verify("press x7 walk(S)").exits(0).prints("wins in 8 moves at cost 8; the best is 4 moves");
    verify("press").exits(1).prints("the goal is not met");
    verify("press x3 walk(S) press").exits(1).complains("the goal is met before this move");
}

#[test]
fn a_refused_move_shows_the_board_and_the_statement() {
    verify("press walk(S)")
        .exits(1)
        .prints("[╹]")
        .complains("no door on the S side of (1, 1)")
        .complains("step theseus d")
        .complains("move 2");
    verify("pres").exits(1).complains("did you mean `press`?");
    verify("press x3 walk(Q)").exits(1).complains("there is `walk(S)`");
}
