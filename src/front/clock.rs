//! The operating system's clock, for front ends to hand to the core.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The time since this was first called.
pub fn now() -> Duration {
    static FIRST_CALL: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_CALL.elapsed()
}
