//! A state space whose edges are all known beforehand.

use super::space::{Costs, GoalTest, Halt, StateId, StateSpace, Steps};
use crate::limits::Limit;

/// State 0 is the start.
pub struct Listed {
    /// For each state, where it leads and at what cost.
    edges: Vec<(Vec<StateId>, Vec<u64>)>,
    goals: Vec<StateId>,
    costs: Costs,
    /// A batch is one state, so every step comes from lane 0.
    zeros: Vec<u8>,
}

impl Listed {
    /// Each edge is `(from, to, cost)`, between states below `bound`.
    pub fn new(
        bound: usize,
        edges: impl IntoIterator<Item = (StateId, StateId, u64)>,
        goals: Vec<StateId>,
    ) -> Self {
        let (mut lists, mut costs) = (vec![(Vec::new(), Vec::new()); bound], Costs::AllOne);
        for (from, to, cost) in edges {
            lists[from as usize].extend([(to, cost)]);
            costs = costs.max(Costs::of(cost));
        }
        let zeros = vec![0; lists.iter().map(|(to, _)| to.len()).max().unwrap_or(0)];
        Self { edges: lists, goals, costs, zeros }
    }
}

impl StateSpace for Listed {
    fn start(&self) -> StateId {
        0
    }

    fn bound(&self) -> usize {
        self.edges.len()
    }

    fn costs(&self) -> Costs {
        self.costs
    }

    fn batch_size(&self) -> usize {
        1
    }

    fn test_goals(&mut self, mut batch: impl Iterator<Item = StateId>) -> Result<GoalTest, Limit> {
        Ok(GoalTest { met: batch.any(|state| self.goals.contains(&state)).into(), faulty: 0 })
    }

    fn expand(&mut self, mut batch: impl Iterator<Item = StateId>) -> Result<Steps<'_>, Halt> {
        let (to, cost) = &self.edges[batch.next().expect("no batch is empty") as usize];
        let from_lane = &self.zeros[..to.len()];
        Ok(Steps { from_lane, to, cost, bound: self.edges.len(), effort: 1 })
    }

    /// Nothing grows during a search.
    fn bytes(&self) -> u64 {
        0
    }
}
