//! All that the search asks of a puzzle: numbered states, and what each leads to.

use crate::limits::Limit;

/// A state's number in its `StateSpace`.
pub type StateId = u32;

/// States are handed over in *batches* of at most 64, so that compiled rules can work on a whole
/// batch with each instruction. A state's *lane* is its place in the batch.
pub trait StateSpace {
    fn start(&self) -> StateId;

    /// One more than the greatest number so far.
    fn bound(&self) -> usize;

    fn costs(&self) -> Costs;

    fn batch_size(&self) -> usize;

    fn test_goals(&mut self, batch: impl Iterator<Item = StateId>) -> Result<GoalTest, Limit>;

    fn expand(&mut self, batch: impl Iterator<Item = StateId>) -> Result<Steps<'_>, Halt>;

    /// The memory that it holds, or will hold after one more batch.
    fn bytes(&self) -> u64;
}

/// Why a batch was not expanded.
pub enum Halt {
    /// With the first lane in which the rules have an error.
    Fault(usize),
    Stopped(Limit),
}

/// What is known of all moves' costs. The more that is, the simpler the queue can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Costs {
    AllOne,
    Positive,
    MayBeZero,
}

impl Costs {
    /// Of one move. The greatest over all moves holds for them all.
    pub fn of(cost: u64) -> Costs {
        match cost {
            0 => Costs::MayBeZero,
            1 => Costs::AllOne,
            _ => Costs::Positive,
        }
    }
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
    /// `StateSpace::bound`, now that these are numbered.
    pub bound: usize,
    /// About how long it took, counted in fast states.
    pub effort: u64,
}

/// The order of routes: the least cost is best and, at one cost, the fewest moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub cost: u64,
    pub moves: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: StateId,
    pub to: StateId,
}
