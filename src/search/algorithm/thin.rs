//! Layers that keep their states but not the edges that leave them. Where moves commute, a state
//! has a dozen best ways into it, which take far more memory than it does. The few edges that lie
//! on best routes are found afterwards, by expanding these layers once more.

use super::budget::SearchBudget;
use super::order::{Rank, Reached, Transition};
use super::runner::{BatchRunner, ExpandError};
use super::space::{StateId, StateSpace};
use super::state_set::StateSet;
use crate::base::limits::Limit;

/// The later layers of a search in which all moves cost 1.
#[derive(Default)]
pub struct ThinLayers {
    /// The layers whose edges were not kept, earliest first.
    expanded: Vec<Vec<StateId>>,
    /// How many states those have in all.
    expanded_count: usize,
    /// The states of the next layer so far.
    next: Vec<StateId>,
    /// All states that have ever been in `next`.
    added: StateSet,
}

impl Extend<Transition> for ThinLayers {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Transition>>(&mut self, moves: I) {
        let targets = moves.into_iter().map(|transition| transition.to);
        self.next.extend(targets.filter(|&to| self.added.insert(to)));
    }
}

impl ThinLayers {
    /// The states of the next layer so far.
    pub fn next(&self) -> &[StateId] {
        &self.next
    }

    pub fn renumber(&mut self, new_ids: &[StateId], id_limit: usize) {
        for state in self.expanded.iter_mut().flatten().chain(&mut self.next) {
            *state = new_ids[*state as usize];
        }
        self.added.renumber(new_ids, id_limit);
    }

    /// Keeps a layer that has been expanded, and puts the next in its place.
    pub fn advance(&mut self, layer: &mut Vec<Reached>, rank: Rank) {
        self.expanded_count += layer.len();
        let states = layer.drain(..).map(|reached| reached.state).collect();
        self.expanded.push(states);
        layer.extend(self.next.drain(..).map(|state| Reached { state, rank }));
    }

    /// The edges of the best routes to some states of the last layer, earliest first. It uses the
    /// layers up, and `buffer` as scratch space. The search holds `held` bytes meanwhile.
    pub fn edges_to<S: StateSpace>(
        &mut self,
        ends: &[StateId],
        runner: &mut BatchRunner<S>,
        buffer: &mut Vec<Reached>,
        held: u64,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Transition>, Limit> {
        let mut edges = Vec::new();
        let mut on_route = StateSet::of(ends.iter().copied(), 0);
        while let Some(layer) = self.expanded.pop() {
            buffer.clear();
            buffer.extend(
                layer
                    .into_iter()
                    .map(|state| Reached { state, rank: Rank::default() }),
            );

            let first_new = edges.len();
            let mut done = 0;
            while done < buffer.len() {
                let is_wanted = |to| on_route.contains(to);
                let expanded = match runner.expand(&buffer[done..], is_wanted, &mut edges) {
                    Ok(expanded) => expanded,
                    Err(ExpandError::Stopped(limit)) => return Err(limit),
                    Err(ExpandError::Fault(_) | ExpandError::Horizon) => {
                        unreachable!("these states have been expanded before")
                    }
                };
                done += expanded.states;
                budget.spend(expanded.effort, || held + size_of_val(&edges[..]) as u64)?;
            }

            // The sources are added only now, since an edge within the layer is not tight.
            for edge in &edges[first_new..] {
                on_route.insert(edge.from.state);
            }
        }
        edges.reverse();
        Ok(edges)
    }

    pub fn bytes(&self) -> u64 {
        let states = self.expanded_count + self.next.len();
        (states * size_of::<StateId>()) as u64 + self.added.bytes()
    }
}
