//! How moves are cut, for each way of wording them.

use super::*;
use crate::language::eval::World;
use crate::tests::fixtures::level_of;

/// For each beat of a move, the column of each piece, or `-` if it is gone. The board is one row, with
/// `you` in column 1, the boxes in columns 2 and 3, and a wall in column 9.
fn beats_of(rules: &str, most: usize) -> Vec<String> {
    let text = format!(
        "tile '.'\ntile '#' wall\npiece you\npieces boxes\ntile '@' holds you\ntile 'b' holds boxes\n\
         var count: 0..9 = 0\n{rules}\ngrid \"\"\"\n@bb.....#\n\"\"\"\ngoal false"
    );
    let level = level_of(&text).expect(&text);
    let world = World::unabridged(&level);
    let start = world.start();
    let mut choices = Vec::new();
    Machine::new(&world).choices(&start, &mut choices).unwrap();
    let columns = |beat: &Beat| {
        let column = |body| match beat.state.find(body) {
            Some(place) => place.cell.col.to_string(),
            None => "-".into(),
        };
        (0..3).map(column).collect::<String>()
    };
    let beats = Stage::new(&world).beats(&start, &choices[0], most);
    beats.iter().map(columns).collect()
}

#[track_caller]
fn check(rules: &str, expected: &str) {
    assert_eq!(beats_of(rules, MOST_BEATS).join(" "), expected, "{rules}");
}

#[test]
fn what_happens_at_once_is_one_beat() {
    check("move m { step you E pushing boxes }", "234");
    check("move m { step you E; for b in boxes { step b E } }", "234");
    check("move m { step you E; count += 1 }", "223");
    check("move m { together { step you E; you = (1, 7) } }", "723");
}

#[test]
fn a_slide_is_one_beat_and_several_pieces_slide_side_by_side() {
    check("move m { repeat 4 { step you E } }", "523");
    check("move m { step you E; while can_step(you, E) { step you E } }", "823");
    check("move m { for b in boxes { while can_step(b, E) { step b E } } }", "188");
}

#[test]
fn each_counted_step_of_a_reaction_is_seen() {
    let walk = "move m { step you E }";
    check(&format!("{walk}\nafter {{ repeat 2 {{ step you E }} }}"), "223 323 423");
    check(&format!("{walk}\nafter {{ step you E; step you E }}"), "223 323 423");
    check(
        &format!("{walk}\nafter {{ for b in boxes {{ repeat 2 {{ step b E }} }} }}"),
        "223 234 245",
    );
}

#[test]
fn a_fall_follows_the_step_that_causes_it() {
    check("move m { step you E }\nafter { while can_step(you, E) { step you E } }", "223 823");
}

#[test]
fn removals_come_round_by_round_and_after_the_piece_has_moved() {
    check("move m { while boxes != {} { remove first(b in boxes: true) } }", "1-3 1--");
    check("move m { for b in boxes { step b E; remove b } }", "134 1--");
}

#[test]
fn what_a_try_takes_back_is_not_seen() {
    check("move m { try { repeat 9 { step you E } } else { you = (1, 5) } }", "523");
}

#[test]
fn a_losing_move_goes_as_far_as_it_got() {
    check("move m { step you E }\nafter { step you E }\nlose you.col == 3", "223 323");
    check("move m { step you E; require false }", "223");
    check("move m { step you E }\nafter { while true { step you E } }", "223 823");
}

#[test]
fn a_bump_and_an_error_in_the_rules_have_no_beats() {
    check("move m { step you W }", "");
    check("move m { step you E; for b in boxes { b = (1, 9) } }", "");
    check("move m { step you E; count = 1 / count }", "");
}

#[test]
fn a_tile_is_followed_through_all_the_swaps_of_a_beat() {
    let text = "tile '.', 'x'\nmove m { swap (1, 1), (1, 2); swap (1, 2), (1, 3) }\n\
                grid \"\"\"\nx..\n\"\"\"\ngoal false";
    let level = level_of(text).expect(text);
    let world = World::unabridged(&level);
    let beats =
        Stage::new(&world).beats(&world.start(), &Move::Rule(0, [].into_iter().collect()), 3);
    let columns = |tile: &CarriedTile| [tile.from.col, tile.to.col];
    let carried: Vec<_> = beats[0].carried.iter().map(columns).collect();
    assert_eq!(carried, [[1, 3], [2, 1], [3, 2]]);
}

#[test]
fn a_long_move_keeps_its_first_beat_and_its_end() {
    let rules = "move m { you = (1, 8) }\n\
                 after { repeat 20000 { step you W; step you E }; you = (1, 4) }";
    let beats = beats_of(rules, 5);
    assert_eq!(beats.len(), 5);
    assert_eq!(beats[0], "823");
    assert_eq!(beats[4], "423");
}
