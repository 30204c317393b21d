//! Judges bounds by what they say of some states that the search has reached lately.

use super::bound::Bound;
use crate::search::DEAD;

/// A sum is idle if it leaves the search more than this share of its states.
const IDLE_SHARE: f64 = 0.97;

pub struct Judge<'j> {
    samples: &'j [u64],
    width: usize,
    cost_to_double: f64,
}

impl<'j> Judge<'j> {
    pub fn new(samples: &'j [u64], width: usize, cost_to_double: u64) -> Self {
        Self { samples, width, cost_to_double: cost_to_double.max(1) as f64 }
    }

    /// Without a bound, every estimate is 0.
    pub fn estimates(&self, bound: Option<&Bound>) -> Vec<u32> {
        match bound {
            Some(bound) => bound.estimates(self.samples),
            None => vec![0; self.samples.len() / self.width],
        }
    }

    /// About what part of its states the search would still see. A state whose estimate rises comes
    /// later, among as many more as the search has grown by then.
    pub fn share_left(&self, before: &[u32], after: &[u32]) -> f64 {
        let share = |(&before, &after): (&u32, &u32)| match after {
            DEAD => f64::from(before == DEAD),
            _ => (-f64::from(after.saturating_sub(before)) / self.cost_to_double).exp2(),
        };
        let live = || before.iter().zip(after).filter(|(before, _)| **before != DEAD);
        if live().count() == 0 {
            1.0
        } else {
            live().map(share).sum::<f64>() / live().count() as f64
        }
    }

    /// Drops the sums that add next to nothing, the oldest first.
    pub fn without_the_idle(&self, mut bound: Bound) -> Bound {
        let all = self.estimates(Some(&bound));
        let mut index = 0;
        while index + 1 < bound.sums.len() {
            let fewer = bound.with([&bound.sums[..index], &bound.sums[index + 1..]].concat());
            if self.share_left(&self.estimates(Some(&fewer)), &all) > IDLE_SHARE {
                bound = fewer;
            } else {
                index += 1;
            }
        }
        bound
    }
}
