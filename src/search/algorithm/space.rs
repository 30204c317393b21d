//! All that the search asks of a puzzle: numbered states, and what each leads to.

use crate::base::costs::Costs;
use crate::base::limits::{Limit, ThreadPool};

/// A state's number in its `StateSpace`.
pub type StateId = u32;

/// The estimate of a state from which the goal cannot be reached. One more must still fit.
pub const DEAD: u32 = u32::MAX - 1;

/// A graph whose states are numbered as they are found.
///
/// States are handed over in *batches* of at most 64, so that compiled rules can work on a whole
/// batch with each instruction. A state's *lane* is its place in the batch. A *fault* is an error
/// in the rules, such as a division by zero, that shows only in some states.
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

    /// More than the greatest number of any state so far.
    fn id_limit(&self) -> usize;

    fn costs(&self) -> Costs;

    /// The most states that one batch may have.
    fn batch_size(&self) -> usize;

    fn test_goals(
        &self,
        worker: &mut Self::Worker,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<GoalTest, Limit>;

    /// A bit for each lane in which `test_goals` or `expand` may meet a fault. It is quick, where
    /// finding out for certain may take millions of rounds a state.
    fn suspects(&self, worker: &mut Self::Worker, batch: impl Iterator<Item = StateId>) -> u64;

    /// Finds the moves of a batch, and leaves them with the worker. Returns the effort.
    fn expand(
        &self,
        worker: &mut Self::Worker,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<u64, Halt>;

    /// Expands a batch with the only worker that it has made, and makes room for that as needed.
    fn expand_alone(&mut self, worker: &mut Self::Worker, batch: &[StateId]) -> Result<u64, Halt> {
        loop {
            match self.expand(worker, batch.iter().copied()) {
                Err(Halt::Full) => self.make_room(std::slice::from_ref(worker), None),
                expanded => return expanded,
            }
        }
    }

    /// Says whether several threads will expand batches at once from now on. At first none do.
    fn set_shared(&mut self, _is_shared: bool) {}

    /// Makes room for more states after `Halt::Full`. It must be given every worker that it has made.
    fn make_room(&mut self, _workers: &[Self::Worker], _thread_pool: Option<&dyn ThreadPool>) {}

    /// The memory that it holds, or will hold after one more batch.
    fn bytes(&self) -> u64;
}

/// The scratch space with which one thread expands batches.
pub trait Worker: Send {
    /// The moves of the batch that it expanded last.
    fn moves(&self) -> BatchMoves<'_>;

    /// The memory that it holds, if that can be much.
    fn bytes(&self) -> u64 {
        0
    }
}

/// What a search must know when its space has given all states other numbers.
pub struct Renumbering<W> {
    /// The new number for each old one.
    pub new_ids: Vec<StateId>,
    /// It takes the place of all earlier workers.
    pub worker: W,
}

/// Why a batch was not expanded.
pub enum Halt {
    /// The rules have an error in this lane, and in none before it.
    Fault {
        lane: usize,
    },
    /// A state lies at the space's *horizon*: what it leads to has not been worked out.
    Horizon,
    Stopped(Limit),
    /// There are no numbers left for new states.
    Full,
}

/// What the goal test says of a batch, as a bit for each lane.
pub struct GoalTest {
    /// The lanes that meet the goal.
    pub met: u64,
    /// The lanes in which testing the goal is an error.
    pub faulty: u64,
}

/// The moves that the states of a batch allow. The three lists run side by side.
pub struct BatchMoves<'s> {
    pub from_lane: &'s [u8],
    pub to: &'s [StateId],
    pub cost: &'s [u64],
}
