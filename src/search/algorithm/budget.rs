//! Holds one search to its limits, and keeps count of what it has proved.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::base::limits::{EFFORT_BETWEEN_LOOKS, Limit, Limits, Stopped};

/// To finish a layer, a search may pass its limit on states by one part in so many. The manual
/// promises a tenth.
const LEEWAY: u64 = 10;

/// A search that keeps time back ends one part in so many of its time limit early.
const TIME_KEPT_BACK: u32 = 16;

/// What one search has used of its `Limits`: states, effort and memory. It gives its share of the
/// memory back when it is dropped.
pub struct SearchBudget<'l> {
    pub limits: &'l Limits,
    /// No layer is expanded once there are more states than this.
    most_states: u64,
    /// No layer is finished that would bring the states to more than this.
    ceiling: u64,
    /// When the search started, by the clock of the limits.
    started: Duration,
    /// How many states the layers so far have.
    pub states: u64,
    /// How many they had before the last layer, and before the one before that.
    earlier_states: [u64; 2],
    /// A search pauses at the layer that takes it to this many states, or that leads to so many.
    pub pause_at: u64,
    /// The cost of the moves that were made before the search starts.
    pub head_start: u64,
    /// The entries of all the tables that have been built for bounds, whether kept or not.
    pub entries: u64,
    /// No solution costs this much or less, not counting the head start.
    ruled_out: Option<u64>,
    /// The effort since the last look at the limits.
    effort: u64,
    /// The search's share of the memory pool.
    bytes: u64,
    /// The memory that a paused search holds while other work uses its budget.
    bytes_aside: u64,
    /// The memory that work which has had its turn holds while the search runs.
    pub bytes_beside: u64,
    /// Whether the time limit is met a little early, to leave time for finding some route.
    pub keeps_time_back: bool,
    /// Whether the states and costs are those of other work than the level's search.
    is_apart: bool,
}

impl<'l> SearchBudget<'l> {
    pub fn new(limits: &'l Limits) -> Self {
        let most_states = limits.states.unwrap_or(u64::MAX);
        Self {
            limits,
            most_states,
            ceiling: most_states.saturating_add(most_states / LEEWAY),
            started: limits.status.timer.now(),
            states: 0,
            earlier_states: [0; 2],
            pause_at: u64::MAX,
            head_start: 0,
            entries: 0,
            ruled_out: None,
            effort: 0,
            bytes: 0,
            bytes_aside: 0,
            bytes_beside: 0,
            keeps_time_back: false,
            is_apart: false,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.limits.status.timer.now().saturating_sub(self.started)
    }

    /// Counts a layer, or as much of it as fits. What was found beyond that depends on threads
    /// and batches, and is dropped unseen.
    #[inline(always)]
    pub(super) fn count(&mut self, states: u64) -> Result<(), Limit> {
        if states > self.room() {
            self.states = self.ceiling;
            return Err(Limit::States);
        }
        self.earlier_states = [self.states, self.earlier_states[0]];
        self.states += states;
        Ok(())
    }

    /// About how many states there will be with the next layer. Where each layer is many times the
    /// last, one more can take a search from a moment's work to past its limit.
    #[inline(always)]
    pub fn states_soon(&self) -> u64 {
        let [last, before_last] = self.earlier_states;
        // One large layer may be chance, so the lesser of two growths counts.
        if self.states / 2 < last || before_last == 0 {
            return self.states;
        }
        let growth = (self.states / last.max(1)).min(last / before_last).max(1);
        self.states.saturating_mul(growth).min(self.ceiling)
    }

    /// How many states the next layer may have: `u64::MAX` if there is no limit.
    #[inline(always)]
    pub(super) fn room(&self) -> u64 {
        if self.ceiling == u64::MAX { u64::MAX } else { self.ceiling.saturating_sub(self.states) }
    }

    /// Notes that no solution costs `cost` or less. Fails if there are too many states to go on.
    #[inline(always)]
    pub(super) fn rule_out(&mut self, cost: Option<u64>) -> Result<(), Limit> {
        // A search that begins again under a bound keeps what it has proved.
        self.ruled_out = self.ruled_out.max(cost);
        if self.states > self.most_states { Err(Limit::States) } else { Ok(()) }
    }

    /// Counts the entries of a table. The progress line shows them, which explains why the search
    /// stands still.
    pub fn note_entries(&mut self, entries: u64) {
        self.entries += entries;
        self.limits.status.entries.store(self.entries, Relaxed);
    }

    /// Does other work under the same limits, while `held` bytes stay in use. The searches that
    /// this work runs never pause.
    pub fn aside<T>(&mut self, held: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let pause_at = self.pause_at;
        let earlier_states = self.earlier_states;
        let bytes_aside = self.bytes_aside;
        self.pause_at = u64::MAX;
        self.bytes_aside += held;
        let result = work(self);
        self.pause_at = pause_at;
        self.earlier_states = earlier_states;
        self.bytes_aside = bytes_aside;
        result
    }

    /// Does a search of its own under the same limits on time and memory, while `held` bytes stay
    /// in use. Its states are counted from 0 and have no limit, and it rules out no cost.
    pub fn apart<T>(&mut self, held: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let Self { most_states, ceiling, states, ruled_out, is_apart, .. } = *self;
        self.most_states = u64::MAX;
        self.ceiling = u64::MAX;
        self.states = 0;
        self.is_apart = true;
        let result = self.aside(held, work);
        self.most_states = most_states;
        self.ceiling = ceiling;
        self.states = states;
        self.ruled_out = ruled_out;
        self.is_apart = is_apart;
        result
    }

    /// How many more states are within the limit.
    pub fn states_left(&self) -> u64 {
        self.most_states.saturating_sub(self.states)
    }

    /// The least that a solution can still cost, not counting the head start.
    pub fn least_cost(&self) -> u64 {
        self.ruled_out.map_or(0, |cost| cost.saturating_add(1))
    }

    /// Notes that a bound has shown every solution to cost at least so much.
    pub fn raise_least_cost(&mut self, cost: u64) {
        self.ruled_out = self.ruled_out.max(cost.checked_sub(1));
    }

    /// No solution costs this much or less.
    pub fn ruled_out(&self) -> Option<u64> {
        self.ruled_out.map(|cost| cost.saturating_add(self.head_start))
    }

    /// Notes some work, and now and then checks the limits. Only then is `bytes` asked how much
    /// memory is held.
    #[inline(always)]
    pub fn spend(&mut self, effort: u64, bytes: impl FnOnce() -> u64) -> Result<(), Limit> {
        self.effort += effort;
        if self.effort < EFFORT_BETWEEN_LOOKS { Ok(()) } else { self.check(bytes()) }
    }

    /// Checks the limits now, with `bytes` of memory held, as before taking much at once.
    pub fn check(&mut self, bytes: u64) -> Result<(), Limit> {
        self.effort = 0;
        let status = &self.limits.status;
        if !self.is_apart {
            status.states.store(self.states, Relaxed);
            status.cost.store(self.ruled_out.unwrap_or(0), Relaxed);
        }

        let bytes = bytes.saturating_add(self.bytes_aside + self.bytes_beside);
        if bytes > self.limits.memory_limit() {
            return Err(Limit::Memory);
        }
        // A search that would fit alone may still be crowded out. The status records that, so
        // that a front end can try it again by itself.
        let old_share = std::mem::replace(&mut self.bytes, bytes);
        if let Some(pool) = &self.limits.memory
            && !pool.exchange(old_share, bytes)
        {
            status.is_short_of_memory.store(true, Relaxed);
        }
        self.limits.look()?;
        if self.keeps_time_back
            && let Some(timeout) = status.timer.timeout()
            && status.elapsed() > timeout - timeout / TIME_KEPT_BACK
        {
            return Err(Limit::Time);
        }
        Ok(())
    }

    /// Whether the search may hold so many bytes, for work that it can do without. If so, they are
    /// its share until the next check.
    pub fn try_to_hold(&mut self, bytes: u64) -> bool {
        let Some(pool) = &self.limits.memory else { return true };
        let bytes = bytes.saturating_add(self.bytes_aside);
        if bytes > pool.bytes {
            return false;
        }
        if !pool.exchange(self.bytes, bytes) {
            pool.exchange(bytes, self.bytes);
            return false;
        }
        self.bytes = bytes;
        true
    }

    /// What the search has proved, if `limit` ends it now.
    pub fn stopped(&self, limit: Limit) -> Stopped {
        Stopped { limit, ruled_out: self.ruled_out(), states: self.states }
    }
}

impl Drop for SearchBudget<'_> {
    fn drop(&mut self) {
        if let Some(pool) = &self.limits.memory
            && self.bytes > 0
        {
            pool.exchange(self.bytes, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, AtomicU64};

    use super::*;
    use crate::base::limits::{Timer, WorkStatus};

    /// How many checks pass before one fails, and why that one does.
    fn first_failure(limits: &Limits) -> Option<(usize, Limit)> {
        let mut budget = SearchBudget::new(limits);
        for passed in 0..100 {
            if let Err(limit) = budget.check(0) {
                return Some((passed, limit));
            }
        }
        None
    }

    #[test]
    fn all_searches_share_the_time_that_the_given_clock_tells() {
        static HOURS: AtomicU64 = AtomicU64::new(7);
        let an_hour_a_look = || Duration::from_secs(3600 * HOURS.fetch_add(1, Relaxed));
        let timer = Timer::new(an_hour_a_look, Some(Duration::from_secs(4 * 3600)));
        let limits = Limits::default().timed(timer);
        assert_eq!(first_failure(&limits), Some((3, Limit::Time)));
        assert_eq!(first_failure(&limits), Some((0, Limit::Time)));
        assert_eq!(first_failure(&Limits::default()), None);
    }

    #[test]
    fn a_host_hears_of_progress_at_each_check_and_can_interrupt() {
        let interrupt = Arc::new(AtomicBool::new(false));
        let flag = interrupt.clone();
        let reports = AtomicU64::new(0);
        let interrupt_at_the_third = move |_: &WorkStatus| {
            flag.store(reports.fetch_add(1, Relaxed) == 2, Relaxed);
        };
        let limits = Limits {
            interrupt: Some(interrupt),
            on_progress: Some(Arc::new(interrupt_at_the_third)),
            ..Limits::default()
        };
        assert_eq!(first_failure(&limits), Some((2, Limit::Interrupt)));
    }
}
