//! Time, as a front end tells it. The core has no clock, since not every host can give it one.

use std::time::Duration;

/// A clock, and how long some work may take by it. By default no time passes.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    /// Gives the time since some fixed moment.
    clock: fn() -> Duration,
    timeout: Option<Duration>,
}

impl Timer {
    /// A timer with no timeout only measures.
    pub fn new(clock: fn() -> Duration, timeout: Option<Duration>) -> Self {
        Self { clock, timeout }
    }

    pub fn timeout(self) -> Option<Duration> {
        self.timeout
    }

    /// The same clock, with another timeout.
    pub(super) fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// The time since some fixed moment, so only the difference of two readings has a meaning.
    pub fn now(self) -> Duration {
        (self.clock)()
    }
}

impl Default for Timer {
    fn default() -> Self {
        Self::new(|| Duration::ZERO, None)
    }
}
