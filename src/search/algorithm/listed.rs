//! A state space whose edges are all known beforehand.

use super::space::{BatchMoves, GoalTest, Halt, StateId, StateSpace, Worker};
use crate::base::costs::Costs;
use crate::base::limits::Limit;

/// An explicit graph, as adjacency lists. State 0 is the start.
pub struct Listed {
    /// The edges that leave each state.
    out_edges: Vec<OutEdges>,
    goals: Vec<StateId>,
    costs: Costs,
}

/// The edges that leave one state. A batch is one state, so every lane is 0.
#[derive(Clone, Default)]
pub struct OutEdges {
    lanes: Vec<u8>,
    to: Vec<StateId>,
    costs: Vec<u64>,
}

impl Listed {
    /// Each edge is `(from, to, cost)`, between states below `id_limit`.
    pub fn new(
        id_limit: usize,
        edges: impl IntoIterator<Item = (StateId, StateId, u64)>,
        goals: Vec<StateId>,
    ) -> Self {
        let mut out_edges = vec![OutEdges::default(); id_limit];
        let mut least = u64::MAX;
        for (from, to, cost) in edges {
            let leaving = &mut out_edges[from as usize];
            leaving.lanes.push(0);
            leaving.to.push(to);
            leaving.costs.push(cost);
            least = least.min(cost);
        }
        Self { out_edges, goals, costs: Costs::AtLeast(least) }
    }
}

impl Worker for OutEdges {
    fn moves(&self) -> BatchMoves<'_> {
        BatchMoves { from_lane: &self.lanes, to: &self.to, cost: &self.costs }
    }
}

impl StateSpace for Listed {
    type Worker = OutEdges;

    fn worker(&self) -> OutEdges {
        OutEdges::default()
    }

    fn start(&self) -> StateId {
        0
    }

    fn id_limit(&self) -> usize {
        self.out_edges.len()
    }

    fn costs(&self) -> Costs {
        self.costs
    }

    fn batch_size(&self) -> usize {
        1
    }

    fn test_goals(
        &self,
        _: &mut OutEdges,
        mut batch: impl Iterator<Item = StateId>,
    ) -> Result<GoalTest, Limit> {
        let is_goal = batch.any(|state| self.goals.contains(&state));
        Ok(GoalTest { met: u64::from(is_goal), faulty: 0 })
    }

    fn suspects(&self, _: &mut OutEdges, _: impl Iterator<Item = StateId>) -> u64 {
        0
    }

    fn expand(
        &self,
        worker: &mut OutEdges,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<u64, Halt> {
        for state in batch {
            worker.clone_from(&self.out_edges[state as usize]);
        }
        Ok(1)
    }

    /// Nothing grows during a search.
    fn bytes(&self) -> u64 {
        0
    }
}
