//! Time, as a front end tells it. The core has no clock, since not every host can give it one.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::stopped::{Limit, Stopped};

/// A clock, and how long some work may take by it. By default no time passes.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    /// Gives the time since some fixed moment.
    clock: fn() -> Duration,
    timeout: Option<Duration>,
}

/// How one piece of work is getting on. Other threads may look, and say that memory is short.
#[derive(Default)]
pub struct WorkStatus {
    pub timer: Timer,
    /// By the clock, in nanoseconds.
    started: AtomicU64,
    /// How far its latest search has got.
    pub states: AtomicU64,
    pub cost: AtomicU64,
    /// Those of the tables that its bounds have taken.
    pub entries: AtomicU64,
    /// Why its rules run slowly, if they do.
    pub slowness: OnceLock<String>,
    /// The memory limit is met, though perhaps through other work.
    pub is_short_of_memory: AtomicBool,
}

impl Timer {
    /// With no timeout, it only measures.
    pub fn new(clock: fn() -> Duration, timeout: Option<Duration>) -> Self {
        Self { clock, timeout }
    }

    pub fn timeout(self) -> Option<Duration> {
        self.timeout
    }

    pub fn now(self) -> Duration {
        (self.clock)()
    }

    pub fn start(self) -> WorkStatus {
        let watch = WorkStatus { timer: self, ..WorkStatus::default() };
        watch.set(Duration::ZERO);
        watch
    }
}

impl Default for Timer {
    fn default() -> Self {
        Self::new(|| Duration::ZERO, None)
    }
}

impl WorkStatus {
    /// Lets the time run on from `elapsed`.
    pub fn set(&self, elapsed: Duration) {
        self.started
            .store(self.timer.now().saturating_sub(elapsed).as_nanos() as u64, Relaxed);
    }

    /// No time passes until it is set again.
    pub fn hold(&self) {
        self.started.store(u64::MAX, Relaxed);
    }

    pub fn elapsed(&self) -> Duration {
        self.timer
            .now()
            .saturating_sub(Duration::from_nanos(self.started.load(Relaxed)))
    }

    pub fn has_run_out(&self) -> bool {
        self.timer.timeout.is_some_and(|timeout| self.elapsed() > timeout)
    }

    /// What is known of the work from outside.
    pub fn stopped(&self, limit: Limit) -> Stopped {
        Stopped { limit, ruled_out: None, states: self.states.load(Relaxed) }
    }
}
