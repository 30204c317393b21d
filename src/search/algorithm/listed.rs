//! A state space whose edges are all known beforehand.

use super::space::{GoalTest, Halt, StateId, StateSpace, Steps, Worker};
use crate::base::costs::Costs;
use crate::base::limits::Limit;

/// State 0 is the start.
pub struct Listed {
    /// By state.
    exits: Vec<Exits>,
    goals: Vec<StateId>,
    costs: Costs,
}

/// The edges that leave one state. A batch is one state, so every lane is 0.
#[derive(Clone, Default)]
pub struct Exits {
    lanes: Vec<u8>,
    to: Vec<StateId>,
    costs: Vec<u64>,
}

impl Listed {
    /// Each edge is `(from, to, cost)`, between states below `bound`.
    pub fn new(
        bound: usize,
        edges: impl IntoIterator<Item = (StateId, StateId, u64)>,
        goals: Vec<StateId>,
    ) -> Self {
        let mut exits = vec![Exits::default(); bound];
        let mut least = u64::MAX;
        for (from, to, cost) in edges {
            let own = &mut exits[from as usize];
            own.lanes.push(0);
            own.to.push(to);
            own.costs.push(cost);
            least = least.min(cost);
        }
        Self { exits, goals, costs: Costs::AtLeast(least) }
    }
}

impl Worker for Exits {
    fn steps(&self) -> Steps<'_> {
        Steps { from_lane: &self.lanes, to: &self.to, cost: &self.costs }
    }
}

impl StateSpace for Listed {
    type Worker = Exits;

    fn worker(&self) -> Exits {
        Exits::default()
    }

    fn start(&self) -> StateId {
        0
    }

    fn bound(&self) -> usize {
        self.exits.len()
    }

    fn costs(&self) -> Costs {
        self.costs
    }

    fn batch_size(&self) -> usize {
        1
    }

    fn test_goals(
        &self,
        _: &mut Exits,
        mut batch: impl Iterator<Item = StateId>,
    ) -> Result<GoalTest, Limit> {
        Ok(GoalTest { met: batch.any(|state| self.goals.contains(&state)).into(), faulty: 0 })
    }

    fn suspects(&self, _: &mut Exits, _: impl Iterator<Item = StateId>) -> u64 {
        0
    }

    fn expand(
        &self,
        worker: &mut Exits,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<u64, Halt> {
        for state in batch {
            worker.clone_from(&self.exits[state as usize]);
        }
        Ok(1)
    }

    /// Nothing grows during a search.
    fn bytes(&self) -> u64 {
        0
    }
}
