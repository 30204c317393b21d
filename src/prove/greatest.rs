//! The greatest of several bounds, which is consistent if each of them is.

use std::sync::Arc;

use crate::search::{DEAD, Estimator};

/// At least two bounds.
struct Greatest {
    /// The quickest comes first, since a state that it finds dead needs no other.
    bounds: Vec<Arc<dyn Estimator>>,
    state_words: usize,
}

/// One bound that stands for all of these. `None` if there are none.
pub fn greatest_of(
    mut bounds: Vec<Arc<dyn Estimator>>,
    state_words: usize,
) -> Option<Arc<dyn Estimator>> {
    if bounds.len() <= 1 {
        return bounds.pop();
    }
    bounds.sort_by_key(|bound| bound.effort());
    Some(Arc::new(Greatest { bounds, state_words }))
}

impl Estimator for Greatest {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        let first = estimates.len();
        self.bounds[0].estimate(states, estimates);
        let greatest = &mut estimates[first..];

        let mut live_states = Vec::with_capacity(states.len());
        let mut own = Vec::with_capacity(greatest.len());
        for bound in &self.bounds[1..] {
            live_states.clear();
            for (state, &estimate) in states.chunks_exact(self.state_words).zip(&*greatest) {
                if estimate != DEAD {
                    live_states.extend(state);
                }
            }
            own.clear();
            bound.estimate(&live_states, &mut own);
            let live = greatest.iter_mut().filter(|estimate| **estimate != DEAD);
            for (estimate, &own) in live.zip(&own) {
                *estimate = own.max(*estimate);
            }
        }
    }

    /// A guess need not be a lower bound, and the sum shows progress on any of them.
    fn guess(&self, states: &[u64], guesses: &mut Vec<u32>) {
        let first = guesses.len();
        self.bounds[0].guess(states, guesses);
        let mut own = Vec::new();
        for bound in &self.bounds[1..] {
            own.clear();
            bound.guess(states, &mut own);
            for (sum, &own) in guesses[first..].iter_mut().zip(&own) {
                *sum = sum.saturating_add(own).min(DEAD);
            }
        }
    }

    fn effort(&self) -> u64 {
        self.bounds.iter().map(|bound| bound.effort()).sum()
    }

    fn bytes(&self) -> u64 {
        self.bounds.iter().map(|bound| bound.bytes()).sum()
    }
}
