//! When planes are given up, and how much work is done until then.

use super::budget::{PlaneBudget, boxes_for};
use super::derive;
use super::goal::goal_plane;
use super::partition::Partitioner;
use crate::compile::normal::normalise;
use crate::compile::{Thresholds, compact_world_with};
use crate::tests::fixtures::level_of;

/// A walker on an empty square, with these further declarations.
fn walker(side: usize, rest: &str) -> String {
    format!(
        "tile '.'; piece p; move walk(d: dir) {{ step p d }}
         grid {side} x {side} of '.'; start (1, 1); {rest}"
    )
}

fn is_derived(text: &str, most_bytes: u64) -> bool {
    let level = level_of(text).expect(text);
    let world = compact_world_with(&level, &Thresholds::USUAL);
    derive(&world, &world.start(), most_bytes).is_some()
}

/// What was spent on a goal until it was given up.
fn spent_in_vain(text: &str) -> PlaneBudget {
    let level = level_of(text).expect(text);
    let world = compact_world_with(&level, &Thresholds::USUAL);
    let mut partitioner = Partitioner::new(&world, u64::MAX);
    assert!(goal_plane(&mut partitioner, &normalise(&level), &world.start()).is_err());
    partitioner.budget
}

#[test]
fn a_slow_goal_is_given_up_before_every_row_is_tried() {
    let goal = "goal count(a in 1..1000: any(b in 1..1000: a * b == p.row - 100)) > 0";
    // Each of the 40 rows takes a million rounds, and the fifth is one too many.
    let rounds = spent_in_vain(&walker(40, goal)).goal_rounds;
    assert_eq!(rounds / 1_000_000, 5);
}

#[test]
fn a_comparison_that_halving_cannot_decide_is_given_up_as_soon_on_any_board() {
    for side in [200, 2000] {
        let boxes = spent_in_vain(&walker(side, "goal (p.row + p.col) % 7 == 0")).boxes;
        assert!(boxes < boxes_for(0) * 11 / 10, "{boxes} boxes with a side of {side}");
    }
    assert!(is_derived(&walker(2000, "goal p.row == p.col + 1"), u64::MAX));
}

#[test]
fn all_modes_and_comparisons_share_their_boxes() {
    // Each comparison takes some 1,800 boxes in each mode, of the 4,152 that this board has.
    let remainder = |rest| format!("(p.row + p.col) % 7 == {rest}");
    let one = format!("goal {}", remainder(0));
    assert!(is_derived(&walker(30, &one), u64::MAX));

    let three = format!("{one} or {} or {}", remainder(2), remainder(4));
    assert_eq!(spent_in_vain(&walker(30, &three)).boxes, 4153);

    let in_three_modes = format!("var n: 0..2 = 0; move raise {{ n += 1 }}; {one}");
    assert!(!is_derived(&walker(30, &in_three_modes), u64::MAX));
}

#[test]
fn planes_that_outgrow_the_memory_are_given_up() {
    // A plane of this board takes 1,064 bytes, and each of ten modes has five or six.
    let text = walker(80, "var n: 0..9 = 0; move raise { n += 1 }; goal (2, 2)");
    assert!(is_derived(&text, 80_000));
    assert!(!is_derived(&text, 50_000));
}

/// A walker among keys and doors. `door` ends the doors' `tile` line.
fn keys_and_doors(door: &str, rest: &str) -> String {
    format!(
        "tile '.'; tile 'a', 'b' is key; tile 'A', 'B' {door}; tile 'X' is out
         piece p; var keys: set of {{'a', 'b'}} = {{}}
         move walk(d: dir) {{ step p d; if p in key {{ keys += p.symbol }} }}
         grid \"\"\"\n.aAbBX\n\"\"\"; start (1, 1); goal out; {rest}"
    )
}

#[test]
fn gates_are_relative_unless_they_ask_where_the_piece_is() {
    let by_keys = "wall if lower(symbol) not in keys";
    assert!(is_derived(&keys_and_doors(by_keys, ""), u64::MAX));
    let with_a_look = "move wait { require p + E in wall }";
    assert!(is_derived(&keys_and_doors(by_keys, with_a_look), u64::MAX));

    assert!(!is_derived(&keys_and_doors("wall if p.col < 2", ""), u64::MAX));
    let with_a_list = "move wait { let walls = wall; require p + E in walls }";
    assert!(!is_derived(&keys_and_doors(by_keys, with_a_list), u64::MAX));
}

#[test]
fn a_map_is_relative_unless_its_key_is_the_place_of_the_piece() {
    let by_dir = "var used: map of dir to bool = false; move mark(d: dir) { used[d] = true }";
    assert!(is_derived(&walker(4, &format!("{by_dir}; goal (2, 2)")), u64::MAX));
    let by_cell = "var seen: map of cell to bool = false; move mark { seen[p] = true }";
    assert!(!is_derived(&walker(2, &format!("{by_cell}; goal (2, 2)")), u64::MAX));
}
