//! `verify`.

use crate::harness::*;

fn verify(moves: &str) -> Run {
    maze(&["verify", "examples/theseus.maze", "--moves", moves])
}

#[test]
#[ignore = "long"]
fn whatever_solve_prints_is_verified_as_best() {
    for path in files("examples", "maze") {
        let path = path.to_str().unwrap();
        for solve in [&["solve", path][..], &["solve", "--json", path]] {
            maze_with(&["verify", path], maze(solve).out)
                .exits(0)
                .prints(" is the best");
        }
    }
}

#[test]
fn it_tells_a_win_from_the_best_and_from_no_win() {
    verify("press, press press walk( S )")
        .exits(0)
        .prints("which is the best");
    verify(r#"["press","press","press","walk(S)"]"#).exits(0);
    verify("press x7 walk(S)")
        .exits(0)
        .prints("wins in 8 moves at cost 8; the best is 4 moves");
    verify("press").exits(1).prints("the goal is not met");
    verify("press x3 walk(S) press")
        .exits(1)
        .complains("the goal is met before this move");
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

#[test]
fn letters_are_read_wherever_each_picks_one_move() {
    let printed =
        maze(&["solve", "--json", "--notation", "lurd", "examples/sokoban.maze"]).exits(0);
    let letters = printed.records("result")[0]["lurd"].as_str().unwrap().to_owned();
    assert_eq!((letters.len(), letters.matches(char::is_uppercase).count()), (12, 3), "{letters}");
    let compass = letters
        .to_lowercase()
        .replace('l', "W")
        .replace('u', "N")
        .replace('r', "E")
        .replace('d', "S");
    let report = maze(&["solve", "--notation", "lurd", "examples/sokoban.maze"])
        .prints(&letters)
        .out;
    for moves in [&letters, &letters.to_uppercase(), &compass, &report] {
        maze(&["verify", "examples/sokoban.maze", "--moves", moves])
            .exits(0)
            .prints("the best");
    }
    let verify = |rules, moves| maze(&["verify", rules, "--moves", moves]).exits(1);
    verify("examples/sokoban.maze", "2(u)u")
        .prints("move 3 cannot")
        .complains("no move to N");
    verify("examples/rush-hour.maze", "l").complains("this could be `slide(");
}

#[test]
fn the_current_position_of_a_saved_game_is_no_move() {
    let verify = |moves| {
        let args = ["verify", "examples/sokoban.maze", "--grids", "-", "--moves", moves];
        maze_with(&args, "7#|#@-$-.#|7#")
    };
    for moves in ["*rRR", "r*2R", "rR * R", "rRR*"] {
        verify(moves).exits(0).prints("wins in 3 moves");
    }
    verify("r*R*R").exits(1).complains("marked twice");
    verify("[]rRR").exits(1).complains("in reverse");
    verify("r{u}RR").exits(1).complains("changes the pusher");
}

#[test]
fn moves_that_letters_cannot_tell_apart_are_written_by_name() {
    let solve = |rules| maze(&["solve", "--notation", "lurd", rules]).exits(0);
    solve("examples/theseus.maze")
        .prints("press x3")
        .complains("does not go left");
    solve("examples/rush-hour.maze")
        .prints("slide(")
        .complains("which could be");
}

/// Winning moves that are dear, where the search for better ones is long.
fn verify_a_leap(more: &[&str]) -> Run {
    let leap = "move leap cost 900 { a = 1000 }\ngoal a == 1000 or a * b * c == 999999999989";
    let (rules, _) = crate::limits::BOUNDLESS.split_once("goal").unwrap();
    maze_with(&[&["verify", "-", "--moves", "leap"], more].concat(), format!("{rules}{leap}"))
}

#[test]
fn moves_that_win_pass_even_if_the_search_for_better_ones_is_stopped() {
    verify_a_leap(&["--max-states", "100"])
        .exits(0)
        .prints("wins in 1 move at cost 900\n  the search for the best stopped at the state limit");
    let run = verify_a_leap(&["--max-states", "100", "--json"]).exits(0);
    let record = &run.records("verification")[0];
    assert_eq!(record["wins"], true);
    assert_eq!(record["limit"], "states");
    assert!(field(record, "best").is_null());
}
