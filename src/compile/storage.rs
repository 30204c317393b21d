//! Which way of storing its states suits a level.

use super::planes::{self, PlaneRules};
use super::task::Layout;
use super::thresholds::Thresholds;
use crate::language::eval::World;
use crate::language::model::State;

/// From this many bits on, a state's words do not fit in the number that a search knows it by.
const NEVER_DENSE_BITS: u64 = 32;
/// About how many bits a state takes in a hash table.
const BITS_PER_HASHED_STATE: u64 = 64;

/// The level as bit planes, if its rules allow that and it pays.
pub fn planes(world: &World, start: &State, thresholds: Thresholds) -> Option<PlaneRules> {
    if world.level.board.topology.area() < thresholds.area_for_planes {
        return None;
    }
    planes::derive(world, start)
}

/// After how many states a bit for every state that the layout can express is cheaper than a hash
/// table. It is `u64::MAX` if that is never so.
pub fn states_until_dense(world: &World, layout: &Layout, thresholds: Thresholds) -> u64 {
    if layout.bits <= thresholds.search.always_dense_bits {
        return 0;
    }
    if layout.bits >= NEVER_DENSE_BITS {
        return u64::MAX;
    }
    let break_even = (1 << layout.bits) / BITS_PER_HASHED_STATE;
    // A search of a large board is expected to see about a state for each cell.
    let expected_states = world.level.board.topology.area() as u64;
    if break_even <= expected_states { 0 } else { break_even }
}
