//! All that the search asks of a puzzle: numbered states, and what each leads to.

use crate::base::costs::Costs;
use crate::base::limits::{Limit, ThreadPool};

/// A state's number in its `StateSpace`.
pub type StateId = u32;

/// States are handed over in *batches* of at most 64, so that compiled rules can work on a whole
/// batch with each instruction. A state's *lane* is its place in the batch.
///
/// Several threads may expand batches at once. Which number a new state gets is then a matter of
/// luck, so nothing that is printed may depend on the order of numbers.
pub trait StateSpace: Sync {
    /// The scratch space of one thread.
    type Worker: Worker;

    fn worker(&self) -> Self::Worker;

    fn start(&self) -> StateId;

    /// What every route costs besides its moves. `None` if the start is known to be dead.
    fn cost_of_starting(&self) -> Option<u64> {
        Some(0)
    }

    /// More than the greatest number so far.
    fn bound(&self) -> usize;

    fn costs(&self) -> Costs;

    fn batch_size(&self) -> usize;

    fn test_goals(
        &self,
        worker: &mut Self::Worker,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<GoalTest, Limit>;

    /// A bit for each lane in which `test_goals` or `expand` may meet a fault. It is quick, where
    /// finding out for certain may take millions of rounds a state.
    fn suspects(&self, worker: &mut Self::Worker, batch: impl Iterator<Item = StateId>) -> u64;

    /// Leaves the moves with the worker. Returns about how long it took, counted in fast states.
    fn expand(
        &self,
        worker: &mut Self::Worker,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<u64, Halt>;

    /// Says whether several threads will expand batches at once from now on. At first none do.
    fn set_shared(&mut self, _is_shared: bool) {}

    /// Mends `Halt::Full`, given all the workers that it has made.
    fn make_room(&mut self, _workers: &[Self::Worker], _helpers: Option<&dyn ThreadPool>) {}

    /// The memory that it holds, or will hold after one more batch.
    fn bytes(&self) -> u64;
}

pub trait Worker: Send {
    /// Those of the batch that it expanded last.
    fn steps(&self) -> Steps<'_>;

    fn bytes(&self) -> u64 {
        0
    }
}

/// Why a batch was not expanded.
pub enum Halt {
    /// With the first lane whose moves cannot be told, as where the rules have an error.
    Fault(usize),
    Stopped(Limit),
    /// There are no numbers left for new states.
    Full,
}

/// A bit for each lane of a batch.
pub struct GoalTest {
    pub met: u64,
    /// Testing the goal is an error there.
    pub faulty: u64,
}

/// The moves that the states of a batch allow. The three lists run side by side.
pub struct Steps<'s> {
    pub from_lane: &'s [u8],
    pub to: &'s [StateId],
    pub cost: &'s [u64],
}

/// The order of routes: the least cost is best and, at one cost, the fewest moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub cost: u64,
    pub moves: u32,
}

/// The order of routes within one layer: a `Distance` less the layer's cost, in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(pub u64);

/// A state of a layer.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub struct Reached {
    pub state: StateId,
    pub rank: Rank,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: StateId,
    pub to: StateId,
}

/// A move out of a layer.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: Reached,
    pub to: StateId,
    pub cost: u64,
}

impl Step {
    #[inline(always)]
    pub fn edge(self) -> Edge {
        Edge { from: self.from.state, to: self.to }
    }
}

impl Rank {
    #[inline(always)]
    pub fn new(extra_cost: u32, moves: u32) -> Self {
        Self(u64::from(extra_cost) << 32 | u64::from(moves))
    }

    pub fn after(self, moves: u32) -> Self {
        Self(self.0 + u64::from(moves))
    }

    #[inline(always)]
    pub fn in_layer(self, cost: u64) -> Distance {
        Distance { cost: cost + (self.0 >> 32), moves: self.0 as u32 }
    }
}
