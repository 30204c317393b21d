//! Holds the whole process to the memory limit, whatever it is doing.
//!
//! Searches count their own memory, and stop at the limit. This notices all that they do not count.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::allocator::{IS_EXHAUSTED, memory_in_use};
use super::huge_pages::trim_heaps;

/// A low limit is given this much for the program itself.
const OVERHEAD: u64 = 16 << 20;
/// Faster than memory can be filled.
const BYTES_A_MICROSECOND: u64 = 8000;
const SHORTEST_PAUSE: Duration = Duration::from_micros(500);
const LONGEST_PAUSE: Duration = Duration::from_millis(25);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pressure {
    Fine,
    /// The work should stop as soon as it can.
    High,
    /// It has not, and only the end of the process can stop it.
    Critical,
}

pub struct Gauge {
    high: u64,
    pub critical: u64,
}

impl Gauge {
    pub fn new(limit: u64) -> Self {
        let high = limit.saturating_add((limit / 6).max(OVERHEAD));
        Self { high, critical: high.saturating_add((limit / 6).max(OVERHEAD / 2)) }
    }

    /// How long the process needs at least, to go from `used` to the critical mark.
    pub fn pause(&self, used: u64) -> Duration {
        let least = self.critical.saturating_sub(used) / BYTES_A_MICROSECOND;
        Duration::from_micros(least).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
    }

    /// With the pause before the next reading is due.
    pub fn read(&self) -> (Pressure, Duration) {
        if IS_EXHAUSTED.load(Relaxed) {
            return (Pressure::Critical, SHORTEST_PAUSE);
        }
        let mut used = memory_in_use();
        if used > self.high {
            trim_heaps();
            used = memory_in_use();
        }
        let pressure = match used {
            _ if used > self.critical => Pressure::Critical,
            _ if used > self.high => Pressure::High,
            _ => Pressure::Fine,
        };
        (pressure, self.pause(used))
    }
}
