//! The whole reachable graph, for questions that go beyond the best route.

use super::routes::Routes;
use super::space::Packed;
use crate::base::limits::Limit;
use crate::language::eval::Stop;
use crate::language::model::{BodyId, State};
use crate::search::algorithm::{Edge, Exploration, Frontier, SearchBudget, StateId, search};

/// Every state that can be reached. They are numbered without gaps from 0, which is the start.
pub struct WholeGraph<'w, 'l> {
    packed: Packed<'w, 'l>,
    found: Exploration,
    /// The first error that the rules had in any state.
    pub fault: Option<Stop>,
}

impl<'w, 'l> WholeGraph<'w, 'l> {
    /// Searches to the end. A move with an error counts as refused.
    /// The states must be `Indexing::Hashed`.
    pub fn explore(mut packed: Packed<'w, 'l>, budget: &mut SearchBudget) -> Result<Self, Limit> {
        packed.is_tolerant = true;
        let mut frontier = Frontier::exploring(packed);
        search(&mut frontier, budget)?;
        let explored = frontier.into_exploration();
        let fault = explored.worker.expander.first_fault();
        Ok(Self { packed: explored.space, found: explored.found, fault })
    }

    pub fn count_states(&self) -> usize {
        self.found.states().count()
    }

    /// Counts the states from which the goal cannot be reached.
    pub fn count_traps(&self) -> usize {
        self.found.traps().count()
    }

    /// An edge for each move of each state, in the order of the states that they lead to.
    pub fn edges(&self) -> &[Edge] {
        self.found.edges()
    }

    pub fn is_goal(&self, id: StateId) -> bool {
        self.found.is_goal(id)
    }

    pub fn id_of(&self, state: &State) -> Option<StateId> {
        self.packed.id_of(state)
    }

    /// Visits the states in the order of their numbers.
    pub fn visit_states(&self, visit: impl FnMut(&State)) {
        self.packed.unpack(self.found.states(), visit);
    }

    /// For each piece of a state as this graph keeps it, the piece of `state` that it stands for.
    pub fn originals(&self, state: &State) -> Vec<BodyId> {
        self.packed.originals(state)
    }

    /// The best solutions, if there is one.
    pub fn best_routes(&self) -> Option<Routes<'_, 'w, 'l>> {
        Some(Routes::along(self.found.edges_to_nearest_goals()?, &self.packed))
    }

    /// The best routes to the traps that are nearest to the start, if there is a trap.
    pub fn routes_to_nearest_trap(&self) -> Option<Routes<'_, 'w, 'l>> {
        Some(Routes::along(self.found.edges_to_nearest_traps()?, &self.packed))
    }
}
