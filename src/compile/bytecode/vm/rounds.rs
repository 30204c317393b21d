//! Counts the rounds of loops, to notice a move that may be endless and to heed the limits.

use super::outcome::{Interruption, Running};
use crate::base::limits::Limits;
use crate::language::eval::{MAX_ROUNDS, VALUES_IN_A_ROUND};

/// A move that has had more rounds is left to the evaluator, which alone calls a loop endless. The
/// other half covers the tests that were moved out of the move, and the rounds between two checks.
const MOST_ROUNDS: u64 = MAX_ROUNDS / 2;
/// Rounds are quick, and a look at the clock is not.
const ROUNDS_BETWEEN_CHECKS: u64 = 1 << 15;

/// The rounds so far. They are never fewer than the evaluator would have counted.
///
/// The machine asks whether a check is due at each jump, and at the end of a routine.
pub struct RoundCounter<'w> {
    /// Those of all moves together.
    pub total: u64,
    /// What `total` was when the running move began.
    before_move: u64,
    next_check: u64,
    limits: &'w Limits,
}

impl<'w> RoundCounter<'w> {
    pub fn new(limits: &'w Limits) -> Self {
        Self { total: 0, before_move: 0, next_check: ROUNDS_BETWEEN_CHECKS, limits }
    }

    #[inline]
    pub fn begin_move(&mut self) {
        self.before_move = self.total;
    }

    #[inline(always)]
    pub fn count(&mut self, rounds: u64) {
        self.total += rounds;
    }

    /// Counts the making of a set or a list of so many values.
    #[inline(always)]
    pub fn count_copy(&mut self, values: usize) {
        self.count(values as u64 / VALUES_IN_A_ROUND);
    }

    /// Likewise for several of at most so many values.
    #[inline(always)]
    pub fn count_copies(&mut self, copies: usize, values: usize) {
        self.count(copies as u64 * (values as u64 / VALUES_IN_A_ROUND));
    }

    /// Notes work on so many values, which takes time but is no round to the evaluator.
    #[inline(always)]
    pub fn note_effort(&mut self, values: usize) {
        self.next_check = self.next_check.saturating_sub(values as u64 / VALUES_IN_A_ROUND);
    }

    #[inline(always)]
    pub fn is_check_due(&self) -> bool {
        self.total >= self.next_check
    }

    pub fn check(&mut self) -> Running<()> {
        self.next_check = self.total + ROUNDS_BETWEEN_CHECKS;
        self.limits.look().map_err(Interruption::Limit)?;
        if self.total - self.before_move > MOST_ROUNDS { Err(Interruption::Escape) } else { Ok(()) }
    }
}
