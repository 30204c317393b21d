//! A few of the states that were settled lately, by which a bound is judged.

use std::collections::VecDeque;

use super::space::{Reached, StateId};

const KEPT: usize = 256;

/// They are spread evenly over about the later half of all states so far.
#[derive(Default)]
pub struct Samples {
    /// Each with the cost of its layer, oldest first.
    kept: VecDeque<(StateId, u64)>,
    settled: usize,
    /// How many states had been settled before the next sample.
    due: usize,
}

impl Samples {
    #[inline]
    pub(super) fn take_from(&mut self, layer: &[Reached], cost: u64) {
        while let Some(reached) = layer.get(self.due - self.settled) {
            if self.kept.len() == KEPT {
                self.kept.pop_front();
            }
            self.kept.push_back((reached.state, cost));
            // Each is 1 / 369 further on, and 256 such steps double the count.
            self.due += 1 + self.due / 369;
        }
        self.settled += layer.len();
    }

    pub fn states(&self) -> impl Iterator<Item = StateId> {
        self.kept.iter().map(|&(state, _)| state)
    }

    /// By how much the cost rose while the number of states doubled.
    pub fn cost_to_double(&self) -> u64 {
        let cost = |sample: Option<&(StateId, u64)>| sample.map_or(0, |&(_, cost)| cost);
        cost(self.kept.back()) - cost(self.kept.front())
    }
}
