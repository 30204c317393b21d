//! Holds the whole process to the memory limit, whatever it is doing.
//!
//! Searches count their own memory, and stop at the limit. This notices all that they do not count.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::allocator::{CEILING, IS_EXHAUSTED, memory_in_use};
use super::huge_pages::trim_heaps;

/// A low limit is given this much for the program itself.
const OVERHEAD: u64 = 16 << 20;
/// This is taken to be faster than any process can fill memory.
const BYTES_A_MICROSECOND: u64 = 8000;
/// Each reading is a system call, so they must not follow each other without a break.
const SHORTEST_PAUSE: Duration = Duration::from_micros(500);
/// The main thread also prints results and watches the clock between readings.
const LONGEST_PAUSE: Duration = Duration::from_millis(25);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemoryPressure {
    Fine,
    /// The work should stop as soon as it can.
    High,
    /// The work has not stopped, and only the end of the process can stop it.
    Critical,
}

/// One look at the process's memory.
pub struct MemoryReading {
    pub pressure: MemoryPressure,
    /// How soon the next reading is due.
    pub pause: Duration,
}

/// Compares the memory in use with two marks, in bytes, which both lie above the limit.
#[derive(Clone, Copy)]
pub struct MemoryMonitor {
    high: u64,
    critical: u64,
}

impl MemoryMonitor {
    /// The marks are a sixth and a third above the limit, as `docs/limits.md` promises. The first
    /// margin lets a search reach the limit by its own count, and the second lets it wind down.
    pub fn new(limit: u64) -> Self {
        let high = limit.saturating_add((limit / 6).max(OVERHEAD));
        let critical = high.saturating_add((limit / 6).max(OVERHEAD / 2));
        Self { high, critical }
    }

    /// Makes the allocator stop the calling thread before it passes the critical mark.
    pub fn cap_this_thread(self) {
        CEILING.set(Some(self.critical));
    }

    /// How long the process needs at least, to go from `used` to the critical mark.
    pub fn pause(self, used: u64) -> Duration {
        let least = self.critical.saturating_sub(used) / BYTES_A_MICROSECOND;
        Duration::from_micros(least).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
    }

    pub fn read(self) -> MemoryReading {
        if IS_EXHAUSTED.load(Relaxed) {
            return MemoryReading { pressure: MemoryPressure::Critical, pause: SHORTEST_PAUSE };
        }
        let mut used = memory_in_use();
        if used > self.high {
            // Some of it may be free pages that the heaps are keeping.
            trim_heaps();
            used = memory_in_use();
        }
        let pressure = if used > self.critical {
            MemoryPressure::Critical
        } else if used > self.high {
            MemoryPressure::High
        } else {
            MemoryPressure::Fine
        };
        MemoryReading { pressure, pause: self.pause(used) }
    }
}
