//! How little room the analysis leaves. `tests::random` checks that it is always enough.

use super::compact_world_with;
use crate::compile::thresholds::Thresholds;
use crate::tests::fixtures::level_of;

const NARROWING: Thresholds = Thresholds { small_set: 0, ..Thresholds::USUAL };

/// For each variable, how many values or members it has room for.
fn domain_sizes(rules: &str) -> Vec<u64> {
    let text = format!("tile '.'; grid 1 x 3 of '.'; goal false; {rules}");
    let level = level_of(&text).expect(&text);
    let world = compact_world_with(&level, &NARROWING);
    world.domains.iter().map(|domain| domain.len()).collect()
}

/// How many cells have a slot, on a row with four open cells between two walls.
fn tile_slots(rules: &str) -> usize {
    let text = format!(
        "tile '.', 'x'; tile '#' wall; piece p; grid \"\"\"\n#.x..#\n\"\"\"; start (1, 2)
         goal false; {rules}"
    );
    let level = level_of(&text).expect(&text);
    compact_world_with(&level, &NARROWING).tiling.slots.len()
}

#[test]
fn the_sets_of_a_map_have_room_for_what_any_of_them_may_hold() {
    let rules = "var m: map of 1..2 to set of 1..99 = {1: {7}, other: {}}
                 move put(k: 1..2) { m[k] += 8; m[2] = {9} }";
    assert_eq!(domain_sizes(rules), [3, 3]);
}

#[test]
fn the_sets_of_members_have_room_for_the_block_and_for_each_with() {
    let rules = "pieces g limit 1 { var s: set of 1..99 = {1} }
                 start g at (1, 1) with s = {2}
                 move renew(x: g) { remove x; add g at (1, 2) with s = {3} }
                 move put(x: g) { x.s += 4 }";
    let sizes = domain_sizes(rules);
    assert!(!sizes.is_empty() && sizes.iter().all(|&size| size == 4), "{sizes:?}");
}

#[test]
fn only_the_cells_of_a_cycle_get_slots() {
    assert_eq!(tile_slots("move spin { cycle [(1, 3), (1, 4)] }"), 2);
}

#[test]
fn the_walls_beside_around_get_no_slots() {
    assert_eq!(tile_slots("move paint(c: around(p)) { c.symbol = '.'; c.symbol = 'x' }"), 4);
}
