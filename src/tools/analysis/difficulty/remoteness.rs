//! Puts all states in one order: by their distance from a goal, and then the traps by their depth.

use super::adjacency::Adjacency;
use crate::base::limits::Limit;
use crate::search::algorithm::{SearchBudget, StateId};

const UNMEASURED: u32 = u32::MAX;

/// The *remoteness* of a state that can be won is the fewest moves that win it. Every trap is more
/// remote than all of those, by the fewest moves that lead to it from any of them.
pub struct Remoteness {
    of_state: Vec<u32>,
    /// The states, the least remote first.
    order: Vec<StateId>,
    /// How many states can be won.
    winnable: usize,
    /// The least remoteness of a trap.
    first_trap: u32,
}

impl Remoteness {
    pub fn measure(
        successors: &Adjacency,
        predecessors: &Adjacency,
        goals: Vec<StateId>,
        budget: &mut SearchBudget,
    ) -> Result<Self, Limit> {
        let mut of_state = vec![UNMEASURED; successors.count_states()];
        for &goal in &goals {
            of_state[goal as usize] = 0;
        }
        let mut remoteness = Self { of_state, order: goals, winnable: 0, first_trap: 0 };
        remoteness.spread(predecessors, budget)?;

        remoteness.winnable = remoteness.order.len();
        if let Some(&farthest) = remoteness.order.last() {
            remoteness.first_trap = remoteness.of(farthest) + 1;
        }
        remoteness.spread(successors, budget)?;
        Ok(remoteness)
    }

    /// Searches breadth first from all the states that are measured. What it finds is at least as
    /// remote as the first trap.
    fn spread(&mut self, neighbours: &Adjacency, budget: &mut SearchBudget) -> Result<(), Limit> {
        let mut done = 0;
        while let Some(&state) = self.order.get(done) {
            let onward = self.first_trap.max(self.of(state) + 1);
            for &next in neighbours.of(state) {
                if self.of(next) == UNMEASURED {
                    self.of_state[next as usize] = onward;
                    self.order.push(next);
                }
            }
            done += 1;
            budget.spend(1, || 0)?;
        }
        Ok(())
    }

    pub fn of(&self, state: StateId) -> u32 {
        self.of_state[state as usize]
    }

    pub fn is_trap(&self, state: StateId) -> bool {
        self.of(state) >= self.first_trap
    }

    /// The states, the least remote first.
    pub fn all_states(&self) -> &[StateId] {
        &self.order
    }

    /// The states that can be won, the nearest to a goal first.
    pub fn winnable_states(&self) -> &[StateId] {
        &self.order[..self.winnable]
    }
}
