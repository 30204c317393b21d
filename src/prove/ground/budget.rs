//! How much work may go into grounding. The number of cases can be exponential in the number of
//! slots, so every attempt must be able to give up.

use std::cell::Cell;

use crate::base::limits::Limits;

/// Steps of work, each about one look at a wire or at a value of a slot.
pub struct StepBudget<'l> {
    steps_left: Cell<u64>,
    limits: &'l Limits,
}

/// The budget is used up, or the search has met one of its limits.
#[derive(Debug)]
pub struct OutOfSteps;

impl<'l> StepBudget<'l> {
    pub fn new(steps: u64, limits: &'l Limits) -> Self {
        Self { steps_left: Cell::new(steps), limits }
    }

    /// Notes some work. Nothing stops until the next `check`.
    pub fn spend(&self, steps: usize) {
        self.steps_left
            .set(self.steps_left.get().saturating_sub(steps as u64));
    }

    pub fn check(&self) -> Result<(), OutOfSteps> {
        if self.steps_left.get() > 0 && self.limits.look().is_ok() {
            Ok(())
        } else {
            Err(OutOfSteps)
        }
    }
}
