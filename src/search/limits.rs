//! What may stop a search before it has an answer.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use super::timer::{Stopwatch, Timer};
use crate::diagnostic::{counted, grouped};

/// The effort between two looks at the clock and at memory.
const EFFORT_BETWEEN_CHECKS: u64 = 2048;

/// What one search may use, and how the outside watches and stops it. The default has no limit.
#[derive(Clone, Default)]
pub struct Limits {
    pub states: Option<u64>,
    pub timer: Timer,
    pub memory: Option<Arc<MemoryPool>>,
    pub interrupt: Option<Arc<dyn Interrupt>>,
    pub progress: Option<Arc<Progress>>,
}

/// Asked every so often whether the work should stop. A host without threads cannot set a flag
/// while a search runs, but it can answer a question.
pub trait Interrupt: Send + Sync {
    fn is_raised(&self) -> bool;
}

impl Interrupt for AtomicBool {
    fn is_raised(&self) -> bool {
        self.load(Relaxed)
    }
}

/// One allowance for all the searches that run side by side.
pub struct MemoryPool {
    bytes: u64,
    used: AtomicU64,
    /// Searches share this lock, until one needs the whole allowance.
    turns: RwLock<()>,
}

/// How far some search has got, for another thread to show.
#[derive(Default)]
pub struct Progress {
    pub states: AtomicU64,
    pub cost: AtomicU64,
}

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// It saw more states than were allowed.
    States,
    /// It needed more memory than was allowed.
    Memory,
    /// It ran out of time.
    Time,
    /// It was asked to stop.
    Interrupt,
}

/// What a search had proved when a limit stopped it. The level may or may not be solvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stopped {
    /// Which limit it was.
    pub limit: Limit,
    /// No solution costs this much or less.
    pub ruled_out: Option<u64>,
    /// How many states had been seen.
    pub states: u64,
}

impl Limit {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Limit::States => "states",
            Limit::Memory => "memory",
            Limit::Time => "time",
            Limit::Interrupt => "interrupt",
        }
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.limit {
            Limit::States => "stopped at the state limit: ",
            Limit::Memory => "stopped at the memory limit: ",
            Limit::Time => "stopped at the time limit: ",
            Limit::Interrupt => "interrupted: ",
        })?;
        if let Some(cost) = self.ruled_out {
            write!(f, "no solution costs {} or less; ", grouped(cost))?;
        }
        write!(f, "{} seen", counted(self.states, "state"))
    }
}

impl MemoryPool {
    pub fn new(bytes: u64) -> Arc<Self> {
        Arc::new(Self { bytes, used: AtomicU64::new(0), turns: RwLock::new(()) })
    }
}

impl Limits {
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(|interrupt| interrupt.is_raised())
    }

    /// Why work that began with this stopwatch must end now, whatever its size.
    pub fn reason_to_stop(&self, stopwatch: &Stopwatch) -> Option<Limit> {
        if self.is_interrupted() {
            return Some(Limit::Interrupt);
        }
        stopwatch.has_run_out().then_some(Limit::Time)
    }

    /// Runs a search. If other searches took the memory that it needed, it runs again alone, so
    /// that no answer depends on the number of threads.
    pub fn run<T>(&self, mut attempt: impl FnMut(&mut Meter) -> T) -> T {
        let Some(pool) = &self.memory else { return attempt(&mut Meter::new(self)) };
        {
            let _shared = pool.turns.read().unwrap_or_else(PoisonError::into_inner);
            let mut meter = Meter::new(self);
            let result = attempt(&mut meter);
            if !meter.was_crowded_out {
                return result;
            }
        }
        let _alone = pool.turns.write().unwrap_or_else(PoisonError::into_inner);
        attempt(&mut Meter::new(self))
    }
}

/// Holds one search to its limits.
pub struct Meter<'l> {
    limits: &'l Limits,
    most_states: u64,
    stopwatch: Stopwatch,
    pub states: u64,
    /// The cost of the moves that were made before the search starts.
    pub head_start: u64,
    ruled_out: Option<u64>,
    effort: u64,
    bytes: u64,
    was_crowded_out: bool,
}

impl<'l> Meter<'l> {
    fn new(limits: &'l Limits) -> Self {
        Self {
            limits,
            most_states: limits.states.unwrap_or(u64::MAX),
            stopwatch: limits.timer.start(),
            states: 0,
            head_start: 0,
            ruled_out: None,
            effort: 0,
            bytes: 0,
            was_crowded_out: false,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    #[inline(always)]
    pub(super) fn count(&mut self, states: u64) {
        self.states += states;
    }

    #[inline(always)]
    pub(super) fn rule_out(&mut self, cost: Option<u64>) -> Result<(), Limit> {
        self.ruled_out = cost;
        if self.states > self.most_states { Err(Limit::States) } else { Ok(()) }
    }

    /// Notes some work, and now and then checks the limits, with the bytes that are held.
    #[inline(always)]
    pub fn spend(&mut self, effort: u64, bytes: impl FnOnce() -> u64) -> Result<(), Limit> {
        self.effort += effort;
        if self.effort < EFFORT_BETWEEN_CHECKS { Ok(()) } else { self.check(bytes()) }
    }

    fn check(&mut self, bytes: u64) -> Result<(), Limit> {
        self.effort = 0;
        let Limits { memory, progress, .. } = self.limits;
        if let Some(progress) = progress {
            progress.states.store(self.states, Relaxed);
            progress.cost.store(self.ruled_out.unwrap_or(0), Relaxed);
        }
        if let Some(pool) = memory {
            if bytes > pool.bytes {
                return Err(Limit::Memory);
            }
            let growth = bytes.wrapping_sub(std::mem::replace(&mut self.bytes, bytes));
            if pool.used.fetch_add(growth, Relaxed).wrapping_add(growth) > pool.bytes {
                self.was_crowded_out = true;
                return Err(Limit::Memory);
            }
        }
        self.limits.reason_to_stop(&self.stopwatch).map_or(Ok(()), Err)
    }

    pub fn stopped(&self, limit: Limit) -> Stopped {
        let ruled_out = self.ruled_out.map(|cost| cost.saturating_add(self.head_start));
        Stopped { limit, ruled_out, states: self.states }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        if let Some(pool) = self.limits.memory.as_ref().filter(|_| self.bytes > 0) {
            pool.used.fetch_sub(self.bytes, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many checks pass before one fails, and why that one does.
    fn first_failure(limits: &Limits) -> Option<(usize, Limit)> {
        limits.run(|meter| {
            (0..100)
                .find_map(|passed| Some((passed, meter.spend(EFFORT_BETWEEN_CHECKS, || 0).err()?)))
        })
    }

    #[test]
    fn time_is_told_by_the_clock_that_is_given() {
        static HOURS: AtomicU64 = AtomicU64::new(7);
        let an_hour_a_look = || Duration::from_secs(3600 * HOURS.fetch_add(1, Relaxed));
        let timer = Timer::new(an_hour_a_look, Some(Duration::from_secs(3 * 3600)));
        assert_eq!(first_failure(&Limits { timer, ..Limits::default() }), Some((3, Limit::Time)));
        assert_eq!(first_failure(&Limits::default()), None);
    }

    #[test]
    fn a_host_can_interrupt_without_a_second_thread() {
        struct AtTheThirdAsking(AtomicU64);
        impl Interrupt for AtTheThirdAsking {
            fn is_raised(&self) -> bool {
                self.0.fetch_add(1, Relaxed) == 2
            }
        }
        let interrupt = Arc::new(AtTheThirdAsking(AtomicU64::new(0)));
        let limits = Limits { interrupt: Some(interrupt), ..Limits::default() };
        assert_eq!(first_failure(&limits), Some((2, Limit::Interrupt)));
    }
}
