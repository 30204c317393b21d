//! Forecasts how much of a search a heuristic would save, from what it says of some states that the
//! search has reached lately.
//!
//! A* takes states in the order of their cost so far plus their estimate. The search's states are
//! assumed to go on doubling each time that this sum rises by `cost_to_double`. Raising a state's
//! estimate by `d` puts it off by `d`, and with it all that lies beyond it. So of the states that
//! it stands for, only `2^(-d / cost_to_double)` are still seen before the goal. A dead state's
//! are never seen. The forecast is the mean of that share over the samples.

use crate::search::{DEAD, Estimator};

// Each of these is a share of the search's states that the forecast says would be left.

/// A new part of a bound is kept if it leaves no more than this, since each slows every estimate.
pub const SHARE_TO_KEEP: f64 = 0.9;
/// A better bound must leave no more than this, to make up for beginning the search again.
const SHARE_TO_REPLACE: f64 = 0.8;
/// The first bound must do better still, since a state under any is slower than a blind one.
const SHARE_TO_BEGIN: f64 = 0.5;
/// A part of a bound is redundant if the search, with it, still sees more than this share of the
/// states that it would see without it. So small a saving does not pay for its lookups.
pub const REDUNDANT_SHARE: f64 = 0.97;

/// The most that a bound may leave of a search, if that is to begin again under it.
pub fn share_for_a_restart(has_bound: bool) -> f64 {
    if has_bound { SHARE_TO_REPLACE } else { SHARE_TO_BEGIN }
}

/// Compares heuristics at one pause of the search.
pub struct Forecast<'f> {
    /// Packed states.
    pub samples: &'f [u64],
    /// By how much the cost of the search's layers rose while the number of its states doubled.
    cost_to_double: f64,
}

impl<'f> Forecast<'f> {
    pub fn new(samples: &'f [u64], cost_to_double: u64) -> Self {
        // It is 0 if all the samples come from one layer.
        Self { samples, cost_to_double: cost_to_double.max(1) as f64 }
    }

    /// The estimate of each sample.
    pub fn estimates(&self, bound: &dyn Estimator) -> Vec<u32> {
        let mut estimates = Vec::new();
        bound.estimate(self.samples, &mut estimates);
        estimates
    }

    /// About what share of its states the search would still see, if the samples' estimates rose
    /// from `before` to `after`. It is 1 if nothing is saved, and 0 if everything is.
    pub fn share_left(&self, before: &[u32], after: &[u32]) -> f64 {
        let mut live_samples: u32 = 0;
        let mut total = 0.0;
        for (&before, &after) in before.iter().zip(after) {
            // There is nothing more to save on a state that was already known to be dead.
            if before == DEAD {
                continue;
            }
            live_samples += 1;
            if after != DEAD {
                let rise = f64::from(after.saturating_sub(before));
                total += (-rise / self.cost_to_double).exp2();
            }
        }
        if live_samples == 0 { 1.0 } else { total / f64::from(live_samples) }
    }
}
