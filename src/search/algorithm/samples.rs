//! A few of the states that were settled lately, by which a bound is judged.

use std::collections::VecDeque;

use super::order::Reached;
use super::space::StateId;

/// How many samples are kept. More would judge a bound better, but each bound is tried on all.
const KEPT: usize = 256;
/// Each sample is taken one part in so many further on than the last. `KEPT` such steps double the
/// number of states, as 256 / ln 2 is 369.
const SPACING: usize = 369;

/// Some states that are spread over about the later half of all states so far.
#[derive(Default)]
pub struct Samples {
    /// The oldest is first.
    kept: VecDeque<LayerSample>,
    /// How many states have been settled.
    settled: usize,
    /// How many states will have been settled before the next sample.
    due: usize,
}

struct LayerSample {
    state: StateId,
    /// The cost of its layer.
    cost: u64,
}

impl Samples {
    /// Takes the samples that fall in a new layer, whose cost is `cost`.
    #[inline]
    pub(super) fn take_from(&mut self, layer: &[Reached], cost: u64) {
        while let Some(reached) = layer.get(self.due - self.settled) {
            if self.kept.len() == KEPT {
                self.kept.pop_front();
            }
            self.kept.push_back(LayerSample { state: reached.state, cost });
            self.due += 1 + self.due / SPACING;
        }
        self.settled += layer.len();
    }

    pub(super) fn renumber(&mut self, new_ids: &[StateId]) {
        for sample in &mut self.kept {
            sample.state = new_ids[sample.state as usize];
        }
    }

    pub fn states(&self) -> impl Iterator<Item = StateId> {
        self.kept.iter().map(|sample| sample.state)
    }

    /// By how much the cost rose while the number of states doubled.
    pub fn cost_to_double(&self) -> u64 {
        match (self.kept.front(), self.kept.back()) {
            (Some(oldest), Some(newest)) => newest.cost - oldest.cost,
            _ => 0,
        }
    }
}
