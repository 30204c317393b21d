//! A source for a bound that has just one size: it is derived once, from transitions, as soon as
//! the search has paid for that.

use super::ground::{OutOfSteps, StepBudget};
use super::source::{BoundSource, Occasion, OfferedBound};
use crate::base::limits::Limit;
use crate::search::algorithm::SearchBudget;

/// How many steps one unit of the search's work pays for. Each derivation looks at the samples
/// first, so few levels get as far as spending any.
const STEPS_PER_WORK: u64 = 8;
/// A derivation that so much work cannot pay for is given up. Rules that take so long to ground are
/// seldom plain enough for these bounds.
const LAST_WORK: u64 = 1 << 19;
/// Each turn waits until the work is this many times what it was at the last.
const BACKOFF: u64 = 3;
/// A bound is offered so often, since it may say more of later states than of the first.
const MOST_OFFERS: usize = 3;

/// Gives a bound, or `None` if the level has none of its kind.
pub type Derivation = fn(&Occasion, &StepBudget) -> Result<Option<OfferedBound>, OutOfSteps>;

pub struct OneShotSource {
    derive: Derivation,
    derived: Option<OfferedBound>,
    offers_left: usize,
    /// The next turn waits for so much work.
    due_at: u64,
}

impl OneShotSource {
    pub fn new(derive: Derivation) -> Self {
        Self { derive, derived: None, offers_left: MOST_OFFERS, due_at: 0 }
    }
}

impl BoundSource for OneShotSource {
    fn offer(
        &mut self,
        occasion: &Occasion,
        budget: &mut SearchBudget,
    ) -> Result<Option<OfferedBound>, Limit> {
        if occasion.work < self.due_at {
            return Ok(None);
        }
        self.due_at = occasion.work.saturating_mul(BACKOFF);
        if self.derived.is_none() {
            let steps =
                StepBudget::new(occasion.work.saturating_mul(STEPS_PER_WORK), budget.limits);
            let Ok(derived) = (self.derive)(occasion, &steps) else {
                if occasion.work >= LAST_WORK {
                    self.offers_left = 0;
                }
                return budget.limits.look().map(|()| None);
            };
            self.derived = derived.filter(|offer| offer.estimator.bytes() <= occasion.bytes);
        }
        self.offers_left = if self.derived.is_some() { self.offers_left - 1 } else { 0 };
        Ok(self.derived.clone())
    }

    fn is_spent(&self) -> bool {
        self.offers_left == 0
    }
}
