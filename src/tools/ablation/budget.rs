//! What the searches of lesser levels may use.
//!
//! A level without a move has no more states than the level. Without its walls or its monster it may
//! have vastly more, so those searches share a budget. That counts states and never time, so every
//! run gives the same answers. The numbers are tuned on the examples, Microban and Rush Hour.

use crate::base::limits::Limits;
use crate::language::eval::{Machine, World};
use crate::solve::{Stats, leave};

/// A search of a small level may see so many times the level's states, and `LEAST_STATES` more.
const SMALL_LEVEL_FACTOR: u64 = 32;
const LEAST_STATES: u64 = 10_000;
/// But it may try no more moves and rounds of loops than this: about a tenth of a second.
const SMALL_LEVEL_WORK: u64 = 3_000_000;
/// A budget has room for so many such searches.
const SMALL_SEARCHES: u64 = 3;
/// A search of any level may see so many times its states. A budget has room for one such.
const LARGE_LEVEL_FACTOR: u64 = 2;

/// Large rules take longer to make into a kernel than a small level takes to search. So a search
/// begins without one, for about as long as the level's own took to make. That is so many moves and
/// rounds for each op of its translation, or `WORK_OF_FAILED_KERNEL` if that came to nothing.
const WORK_OF_KERNEL_OP: u64 = 40;
const WORK_OF_FAILED_KERNEL: u64 = 20_000_000;

/// Building and compiling a lesser level is reckoned as so many states for each piece, and one for
/// so many cells. A budget has room for `FREE_SETUPS` of them, however large the board.
const SETUP_STATES_PER_BODY: u64 = 40;
const CELLS_PER_SETUP_STATE: u64 = 4;
const FREE_SETUPS: u64 = 8;

/// All its amounts are in states.
#[derive(Clone, Copy)]
pub struct TrialBudget {
    for_each: u64,
    left: u64,
    /// What a search is charged besides its states.
    setup: u64,
}

impl TrialBudget {
    /// The budget for the lesser levels of one that has so many states.
    pub fn new(world: &World, states: u64, limits: &Limits) -> Self {
        let level = world.level;
        let affordable = SMALL_LEVEL_WORK / work_of_a_state(world, limits);
        let if_small = affordable.min(states * SMALL_LEVEL_FACTOR + LEAST_STATES);
        let if_large = states * LARGE_LEVEL_FACTOR;
        let setup = (level.bodies.len() as u64 + 1) * SETUP_STATES_PER_BODY
            + level.board.topology.area() as u64 / CELLS_PER_SETUP_STATE;
        Self {
            for_each: if_small.max(if_large),
            left: if_large.max(if_small * SMALL_SEARCHES) + setup * FREE_SETUPS,
            setup,
        }
    }

    /// Pays for setting up a search, and says how many states it may see. `None` once it is spent.
    pub fn begin_search(&mut self) -> Option<u64> {
        self.left = self.left.checked_sub(self.setup).filter(|&left| left > 0)?;
        Some(self.for_each.min(self.left))
    }

    pub fn spend(&mut self, states: u64) {
        self.left = self.left.saturating_sub(states);
    }
}

/// For how many states to search a lesser level without a kernel, given how the level was solved.
pub fn states_without_a_kernel(world: &World, stats: &Stats, limits: &Limits) -> u64 {
    let work = match stats.kernel {
        Some(kernel) => kernel.ops_and_rounds * WORK_OF_KERNEL_OP,
        None if stats.slowness.is_some() => WORK_OF_FAILED_KERNEL,
        None => return 0,
    };
    work / work_of_a_state(world, limits)
}

/// About what it takes to expand a state: the pieces, moves and rounds of loops at the start.
fn work_of_a_state(world: &World, limits: &Limits) -> u64 {
    let start = leave(world, &world.start()).map_or_else(|_| world.start(), |replay| replay.state);
    let mut machine = Machine::within(world, limits);
    let mut attempts = machine.attempts(&start);
    let mut work = 1 + world.level.bodies.len() as u64;
    while attempts.next().is_some() {
        work += 1 + attempts.machine().rounds();
    }
    work
}
