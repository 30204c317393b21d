//! Which way of storing its states suits a level.

use super::planes::{self, PlaneRules};
use super::task::Layout;
use super::thresholds::Thresholds;
use crate::language::eval::World;
use crate::language::model::{Node, State, StmtKind, VarKind};

/// From this many bits on, a state's words do not fit in the number that a search knows it by.
const NEVER_DENSE_BITS: u64 = 32;
/// About how many bits a state takes in a hash table.
const BITS_PER_HASHED_STATE: u64 = 64;

/// Every mode is worked out before the search, even one that it never comes to. More than these
/// take longer than a packed search of a small board does.
const FEW_MODES: u64 = 8;
/// A board must be so many times larger to repay more modes, or a loop: 48 x 48 in place of 8 x 8.
const AREA_FACTOR_FOR_MANY_MODES: usize = 36;

/// The level as bit planes, if its rules allow that, it pays, and they fit in `most_bytes`.
pub fn planes(
    world: &World,
    start: &State,
    thresholds: Thresholds,
    most_bytes: u64,
) -> Option<PlaneRules> {
    let area = world.level.board.topology.area();
    let is_large = area / AREA_FACTOR_FOR_MANY_MODES >= thresholds.area_for_planes;
    let pays = is_large || area >= thresholds.area_for_planes && has_few_cases(world);
    if pays { planes::derive(world, start, most_bytes) } else { None }
}

/// Whether planes would be ready soon. A loop, such as a slide, makes a case of each of its lengths.
fn has_few_cases(world: &World) -> bool {
    if most_modes(world) > FEW_MODES {
        return false;
    }
    let mut has_loop = false;
    world.level.rules.walk(&mut |node| {
        if let Node::Stmt(stmt) = node {
            has_loop |= matches!(stmt.kind, StmtKind::While { .. } | StmtKind::Repeat { .. });
        }
    });
    !has_loop
}

/// How many combinations a lone piece's heading, the variables and the tile slots can have.
fn most_modes(world: &World) -> u64 {
    let level = world.level;
    let [_] = level.bodies[..] else { return u64::MAX };
    let headings = level.board.lattice().headings().iter().count() as u64;
    let mut modes = if level.heading_matters(0) { headings } else { 1 };
    for (var, domain) in level.vars.iter().zip(&world.domains) {
        modes = modes.saturating_mul(match var.kind {
            VarKind::Scalar => domain.len(),
            VarKind::Set => 1 << domain.len().min(u32::BITS.into()),
            VarKind::List { .. } => u64::MAX,
        });
    }
    let faces = world.tiling.slots.iter().map(|slot| slot.faces.len() as u64);
    faces.fold(modes, u64::saturating_mul)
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
