//! Time, as a front end tells it. The core has no clock, since not every host can give it one.

use std::time::Duration;

/// Gives the time since some fixed moment.
pub type Clock = fn() -> Duration;

/// A clock, and how long some work may take by it. By default no time passes.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    clock: Clock,
    timeout: Option<Duration>,
}

/// A [`Timer`] that has been started.
#[derive(Clone, Copy)]
pub struct Stopwatch {
    timer: Timer,
    started: Duration,
}

impl Timer {
    /// With no timeout, it only measures.
    pub fn new(clock: Clock, timeout: Option<Duration>) -> Self {
        Self { clock, timeout }
    }

    pub fn timeout(self) -> Option<Duration> {
        self.timeout
    }

    pub fn start(self) -> Stopwatch {
        Stopwatch { timer: self, started: (self.clock)() }
    }
}

impl Default for Timer {
    fn default() -> Self {
        Self::new(|| Duration::ZERO, None)
    }
}

impl Stopwatch {
    pub fn elapsed(&self) -> Duration {
        (self.timer.clock)().saturating_sub(self.started)
    }

    pub fn has_run_out(&self) -> bool {
        self.timer.timeout.is_some_and(|timeout| self.elapsed() > timeout)
    }
}
