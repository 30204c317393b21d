//! How much effort may be spent on projections.
//!
//! At first it is little, since most levels that are searched for long have a better bound or none
//! at all. Each table that improves on all other bounds earns credit for larger ones.

use crate::prove::source::Occasion;

/// A table that helps earns so many times its effort. The next is often thirty times as large.
const CREDIT_FACTOR: u64 = 48;
/// No credit allows more than so many times the work.
const MOST_PER_WORK: u64 = 4;
/// To give up a table wastes all that it has cost, so one that has been begun may overdraw.
const OVERDRAFT: u64 = 3;
/// A table is given up once it has taken so many times what was expected, or else `LEAST_PATIENCE`,
/// which is enough to project most tasks.
const PATIENCE_FACTOR: u64 = 8;
const LEAST_PATIENCE: u64 = 1 << 19;
/// For tests: what any table may take.
const EAGER_EFFORT: u64 = 1 << 13;

#[derive(Default)]
pub struct Funds {
    /// The effort of all attempts so far.
    spent: u64,
    credit: u64,
    /// Without credit, this share of the search's work may be spent.
    share_of_work: f64,
}

impl Funds {
    /// Notes how the best pattern's estimates of the samples stand against the bounds in use. It has
    /// none before the first table.
    pub fn compare(&mut self, own: Option<&[u32]>, occasion: &Occasion) {
        let nothing = vec![0; occasion.in_use.len()];
        let left_by_others = occasion.forecast.share_left(own.unwrap_or(&nothing), occasion.in_use);
        // The last keeps the cost under a hundredth on sliding tiles, where tokens serve.
        self.share_of_work = match left_by_others {
            0.5.. => 1.0 / 4.0,
            0.05.. => 1.0 / 32.0,
            _ if own.is_none() => 1.0 / 32.0,
            _ => 1.0 / 512.0,
        };
    }

    pub fn spend(&mut self, effort: u64) {
        self.spent += effort;
    }

    /// A table that took this effort has helped.
    pub fn reward(&mut self, effort: u64) {
        self.credit = self.credit.saturating_add(effort.saturating_mul(CREDIT_FACTOR));
    }

    pub fn can_afford(&self, expected_effort: u64, occasion: &Occasion) -> bool {
        expected_effort <= self.balance(1, occasion)
    }

    /// The effort after which a table is given up.
    pub fn most_for(&self, expected_effort: u64, occasion: &Occasion) -> u64 {
        let patience = expected_effort.saturating_mul(PATIENCE_FACTOR).max(LEAST_PATIENCE);
        self.balance(OVERDRAFT, occasion).min(patience)
    }

    /// What is left, if all that has been earned counts so many times.
    fn balance(&self, times: u64, occasion: &Occasion) -> u64 {
        if occasion.is_eager {
            return EAGER_EFFORT;
        }
        let income = (occasion.work as f64 * self.share_of_work) as u64;
        let earned = income.saturating_add(self.credit).saturating_mul(times);
        earned
            .min(occasion.work.saturating_mul(MOST_PER_WORK))
            .saturating_sub(self.spent)
    }
}
