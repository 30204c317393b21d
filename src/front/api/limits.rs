//! Bounds on a search.

use crate::base::limits::{self, MemoryPool, Timer};

pub use crate::base::limits::{Limit, Stopped};

/// Bounds on one search. The default has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    states: Option<u64>,
    bytes: Option<u64>,
    timer: Timer,
}

impl Limits {
    /// Stops once more states than this have been seen.
    #[must_use]
    pub fn max_states(self, states: u64) -> Self {
        Self { states: Some(states), ..self }
    }

    /// Stops once the search holds about this many bytes.
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { bytes: Some(bytes), ..self }
    }

    /// Stops after this long. Needs the feature `system`.
    #[cfg(feature = "system")]
    #[must_use]
    pub fn timeout(self, time: std::time::Duration) -> Self {
        Self { timer: Timer::new(crate::front::clock::now, Some(time)), ..self }
    }

    /// The core's limits, whose time starts now.
    pub(super) fn for_search(self) -> limits::Limits {
        let memory = self.bytes.map(MemoryPool::new);
        limits::Limits { states: self.states, memory, ..Default::default() }.timed(self.timer)
    }
}
