//! The whole reachable graph, for questions that go beyond the best route.

use super::expander::Expander;
use super::routes::Routes;
use super::space::Packed;
use crate::eval::Stop;
use crate::limits::Limit;
use crate::model::{BodyId, State};
use crate::search::{Exploration, Frontier, Meter, StateId, search};

/// Its states are numbered without gaps from 0, which is the start.
pub struct WholeGraph<'w, 'l> {
    packed: Packed<'w, 'l>,
    found: Exploration,
}

impl<'w, 'l> WholeGraph<'w, 'l> {
    /// A move with an error counts as refused.
    pub fn explore(
        mut expander: Expander<'w, 'l>,
        start: &State,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        expander.is_tolerant = true;
        let mut frontier = Frontier::exploring(Packed::new(expander, start, false));
        search(&mut frontier, meter)?;
        let (packed, found) = frontier.into_exploration();
        Ok(Self { packed, found })
    }

    pub fn count_states(&self) -> usize {
        self.packed.index.bound()
    }

    /// The states from which the goal cannot be reached.
    pub fn count_traps(&self) -> usize {
        self.found.traps().count()
    }

    pub fn is_goal(&self, id: StateId) -> bool {
        self.found.is_goal(id)
    }

    pub fn id_of(&self, state: &State) -> Option<StateId> {
        self.packed.id_of(state)
    }

    /// In the order of their numbers.
    pub fn visit_states(&self, visit: impl FnMut(&State)) {
        self.packed.unpack(self.found.states(), visit);
    }

    /// For each piece of a state as this graph keeps it, the piece of `state` that it stands for.
    pub fn originals(&self, state: &State) -> Vec<BodyId> {
        self.packed.expander.layout().originals(state)
    }

    /// An error in some state.
    pub fn fault(&self) -> Option<Stop> {
        self.packed.expander.tolerated
    }

    pub fn routes_to_nearest_trap(&mut self) -> Option<Routes<'_, 'w, 'l>> {
        Some(Routes::along(self.found.edges_to_nearest_traps()?, &mut self.packed))
    }
}
