//! The grounded task: all that the later stages may know of a level.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::budget::OutOfSteps;
use super::case::{GroundCase, GroundMoves};
use super::grounder::Grounder;
use crate::base::limits::Limits;
use crate::compile::task::{FactoredTask, Holds, Layout, SlotId, SlotMeanings};

/// A level as slots, a start, and lists of cases.
///
/// Its conditions are grounded at once. Its moves are grounded on demand, for the slots that a
/// technique wants to observe, since cases that show every slot's changes are often far too many.
pub struct GroundedTask<'g> {
    /// The slots, and where each lies in a packed state.
    pub layout: &'g Layout,
    pub meanings: &'g SlotMeanings,
    /// The value of each slot at the start.
    pub start: Vec<usize>,
    /// Every goal state is in one of these.
    pub goal: Vec<GroundCase>,
    /// So is every state in which the rules have an error.
    pub errors: Vec<GroundCase>,
    /// The states of which the task cannot say whether they are goals.
    pub unknown_goal: Vec<GroundCase>,
    /// The states whose moves the task cannot give. Anything may follow from one of them.
    pub unknown_moves: Vec<GroundCase>,
    grounder: Grounder<'g>,
    /// The checker and the abstraction often ask for the same moves, one after the other.
    latest_moves: RefCell<Rc<GroundMoves>>,
}

impl<'g> GroundedTask<'g> {
    /// `start` is a packed state. Each condition, and each later call of `moves`, may take about
    /// `steps` steps of work.
    pub fn new(
        factored: &'g FactoredTask,
        start: &[u64],
        steps: u64,
        limits: &'g Limits,
    ) -> Result<Self, OutOfSteps> {
        let task = &factored.task;
        let grounder = Grounder { task, steps, limits };
        Ok(Self {
            layout: &task.layout,
            meanings: &factored.meanings,
            start: task.layout.values(start),
            goal: grounder.condition(task.goal),
            unknown_moves: grounder.condition(task.unknown_moves),
            errors: grounder.errors()?,
            unknown_goal: grounder.condition(task.unknown_goal),
            grounder,
            latest_moves: RefCell::default(),
        })
    }

    /// The cases in which any of some slots changes. Each slot's values must be listed.
    pub fn moves(&self, mut observed: Vec<SlotId>) -> Result<Rc<GroundMoves>, OutOfSteps> {
        observed.sort_unstable();
        observed.dedup();
        let mut latest = self.latest_moves.borrow_mut();
        if latest.observed != observed {
            *latest = Rc::new(self.grounder.moves(observed)?);
        }
        Ok(latest.clone())
    }

    /// Like `moves`, as one of so many calls that together may cost as much as one of those.
    pub fn moves_on_a_share(
        &self,
        observed: Range<SlotId>,
        calls: usize,
    ) -> Result<GroundMoves, OutOfSteps> {
        let steps = self.grounder.steps / calls.max(1) as u64;
        Grounder { steps, ..self.grounder }.moves(observed.collect())
    }

    /// A *hazard* is a state that no heuristic may put off or pass over: the rules may have an
    /// error there, or the task cannot say what happens.
    pub fn hazards(&self) -> impl Iterator<Item = &GroundCase> {
        self.errors
            .iter()
            .chain(&self.unknown_goal)
            .chain(&self.unknown_moves)
    }

    /// A slot, and those that it may exchange values with when a state is sorted after a move.
    pub fn interchangeable_with(&self, slot: SlotId) -> Range<SlotId> {
        match self.layout.slots[slot].holds {
            Holds::Piece(body) => self.layout.class_of(body).slots.clone(),
            Holds::Variable { .. } | Holds::Tiles { .. } | Holds::Tick => slot..slot + 1,
        }
    }
}
