//! Lets the greedy search run on a tree that grows one state at a time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::costs::Costs;
use crate::base::limits::Limit;
use crate::search::algorithm::{
    BatchMoves, GoalTest, Greedy, Guide, Halt, Layers, SearchBudget, StateId, StateSpace, Verdict,
    Worker, search,
};

/// The state from which a tree grows. It stands for no position: its children are the starts.
pub const ROOT: StateId = 0;

/// States that are numbered in the order in which they are found.
pub trait Growing: Send {
    /// How many states it has, with the root.
    fn states(&self) -> usize;

    /// Adds the successors of a state that it does not have yet.
    fn grow(&mut self, state: StateId);

    fn guess(&self, state: StateId) -> u32;

    fn is_goal(&self, state: StateId) -> bool;

    /// All the work that it has done, in units of about 100 ns.
    fn work(&self) -> u64;

    fn bytes(&self) -> u64;
}

/// A tree as a `StateSpace`. The lock is only because a space is expanded by shared reference.
pub struct GrowingSpace<G>(Mutex<G>);

/// The children of the state that was expanded last.
#[derive(Default)]
pub struct Children {
    lanes: Vec<u8>,
    states: Vec<StateId>,
    costs: Vec<u64>,
}

/// A greedy search of a tree.
pub struct TreeSearch<G: Growing>(Greedy<GrowingSpace<G>>);

/// No thread can panic while it has one of these locks and leave another to go on.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<G: Growing> TreeSearch<G> {
    pub fn new(tree: G) -> Self {
        Self(Greedy::new(GrowingSpace(Mutex::new(tree))))
    }

    pub fn tree(&self) -> MutexGuard<'_, G> {
        lock(&self.0.space().0)
    }

    /// Goes on until it has found about so many more states. `held` is the memory in use elsewhere.
    pub fn run(
        &mut self,
        states: u64,
        held: u64,
        budget: &mut SearchBudget,
    ) -> Result<Verdict, Limit> {
        budget.aside(held, |budget| {
            budget.pause_at = budget.states.saturating_add(states);
            search(&mut self.0, budget)
        })
    }

    /// The goal, once the search is won.
    pub fn goal(&self) -> Option<StateId> {
        self.0.path().pop()
    }

    /// The states from a start to a given one.
    pub fn path_to(&self, state: StateId) -> Vec<StateId> {
        self.0.path_to(state).split_off(1)
    }

    pub fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}

impl Worker for Children {
    fn moves(&self) -> BatchMoves<'_> {
        BatchMoves { from_lane: &self.lanes, to: &self.states, cost: &self.costs }
    }
}

impl<G: Growing> StateSpace for GrowingSpace<G> {
    type Worker = Children;

    fn worker(&self) -> Children {
        Children::default()
    }

    fn start(&self) -> StateId {
        ROOT
    }

    fn id_limit(&self) -> usize {
        lock(&self.0).states()
    }

    fn costs(&self) -> Costs {
        Costs::AllOne
    }

    fn batch_size(&self) -> usize {
        1
    }

    fn test_goals(
        &self,
        _: &mut Children,
        mut batch: impl Iterator<Item = StateId>,
    ) -> Result<GoalTest, Limit> {
        let is_goal = batch.any(|state| lock(&self.0).is_goal(state));
        Ok(GoalTest { met: u64::from(is_goal), faulty: 0 })
    }

    fn suspects(&self, _: &mut Children, _: impl Iterator<Item = StateId>) -> u64 {
        0
    }

    fn expand(
        &self,
        children: &mut Children,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<u64, Halt> {
        let mut tree = lock(&self.0);
        let first = tree.states() as StateId;
        let work_before = tree.work();
        for state in batch {
            tree.grow(state);
        }
        children.states.clear();
        children.states.extend(first..tree.states() as StateId);
        children.lanes.resize(children.states.len(), 0);
        children.costs.resize(children.states.len(), 1);
        Ok(tree.work() - work_before)
    }

    fn bytes(&self) -> u64 {
        lock(&self.0).bytes()
    }
}

impl<G: Growing> Guide for GrowingSpace<G> {
    fn guess(&self, _: &mut Children, states: &[StateId], guesses: &mut Vec<u32>) -> u64 {
        let tree = lock(&self.0);
        guesses.extend(states.iter().map(|&state| tree.guess(state)));
        0
    }
}
