//! Layers that keep their states but not the edges that leave them. Where moves commute, a state
//! has a dozen best ways into it, which take far more memory than it does. The few edges that lie
//! on best routes are found afterwards, by expanding these layers once more.

use super::marks::Marks;
use super::runner::{BatchRunner, Setback};
use super::space::{Rank, Reached, StateId, StateSpace, Step};
use crate::base::limits::Limit;

/// For a search in which all moves cost 1.
#[derive(Default)]
pub struct ThinLayers {
    expanded: Vec<Vec<StateId>>,
    next: Vec<StateId>,
    /// All that have ever been in `next`.
    added: Marks,
    states: usize,
}

impl Extend<Step> for ThinLayers {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Step>>(&mut self, steps: I) {
        self.next.extend(
            steps
                .into_iter()
                .map(|step| step.to)
                .filter(|&to| self.added.mark(to)),
        );
    }
}

impl ThinLayers {
    /// The states of the next layer so far.
    pub fn next(&self) -> &[StateId] {
        &self.next
    }

    /// Keeps a layer that has been expanded, and puts the next in its place.
    pub fn advance(&mut self, layer: &mut Vec<Reached>, rank: Rank) {
        self.states += layer.len();
        self.expanded
            .push(layer.drain(..).map(|reached| reached.state).collect());
        layer.extend(self.next.drain(..).map(|state| Reached { state, rank }));
    }

    /// The edges of the best routes to some states of the last layer, earliest first. It uses the
    /// layers up. `spend` is told of each effort, and of the bytes that the edges take.
    pub fn edges_to<S: StateSpace>(
        &mut self,
        ends: &[StateId],
        (runner, buffer): (&mut BatchRunner<S>, &mut Vec<Reached>),
        spend: &mut dyn FnMut(u64, u64) -> Result<(), Limit>,
    ) -> Result<Vec<Step>, Limit> {
        let mut edges = Vec::new();
        let mut useful = Marks::of(ends.iter().copied(), 0);
        while let Some(layer) = self.expanded.pop() {
            buffer.clear();
            buffer.extend(layer.into_iter().map(|state| Reached { state, ..Reached::default() }));
            let known = edges.len();
            let mut done = 0;
            while done < buffer.len() {
                let expanded = match runner.expand(&buffer[done..], |to| useful.has(to), &mut edges)
                {
                    Ok(expanded) => expanded,
                    Err(Setback::Stopped(limit)) => return Err(limit),
                    Err(Setback::Fault(_)) => unreachable!("these states had no error before"),
                };
                done += expanded.states;
                spend(expanded.effort, size_of_val(&edges[..]) as u64)?;
            }
            // Only now, since an edge within the layer is not tight.
            for edge in edges[known..].iter() {
                _ = useful.mark(edge.from.state);
            }
        }
        edges.reverse();
        Ok(edges)
    }

    pub fn bytes(&self) -> u64 {
        ((self.states + self.next.len()) * size_of::<StateId>()) as u64 + self.added.bytes()
    }
}
