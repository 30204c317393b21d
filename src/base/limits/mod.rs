//! What may stop the work on a level before it has an answer.
//!
//! Searches and the evaluator look at these limits every so often, and stop by themselves. A front
//! end that has threads also reads the `WorkStatus`, and gives up on work that is late in doing so.

mod memory;
mod status;
mod stopped;
mod threads;
mod timer;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

pub use memory::MemoryPool;
pub use status::{KnownRoute, WorkStatus};
pub use stopped::{Limit, Stopped};
pub use threads::{ThreadPool, WorkQueue, share_out};
pub use timer::Timer;

/// The effort between two looks at the limits. A look reads the clock, which is too slow to do for
/// each state, but rare looks would let the work run on past its limits.
///
/// *Effort* is the measure of work that needs no clock. One unit is about the time that compiled
/// rules take for one state or one move.
pub const EFFORT_BETWEEN_LOOKS: u64 = 2048;

/// What the work on one level may use. The default has no limit.
#[derive(Clone, Default)]
pub struct Limits {
    /// The most states that each search may see.
    pub states: Option<u64>,
    /// The memory that this work shares with any that runs beside it.
    pub memory: Option<Arc<MemoryPool>>,
    /// Another thread sets this to ask the work to stop.
    pub interrupt: Option<Arc<AtomicBool>>,
    /// The work's clock and time limit, and how far it has got.
    pub status: Arc<WorkStatus>,
    /// Called at each look at the limits, for a host that has no thread to read the status with.
    pub on_progress: Option<ProgressCallback>,
    /// The threads that a large search may borrow.
    pub thread_pool: Option<Arc<dyn ThreadPool>>,
    /// No bounds are used, so every state is looked at in the order of its cost.
    pub is_blind: bool,
    /// A search does not adapt to the memory limit, as by smaller tables for its bounds. It sees
    /// the same states on every machine, or else stops at that limit.
    pub is_repeatable: bool,
}

/// Is told every so often how the work is getting on.
pub type ProgressCallback = Arc<dyn Fn(&WorkStatus) + Send + Sync>;

impl Limits {
    /// The same limits for new work, whose time starts now.
    pub fn timed(&self, timer: Timer) -> Self {
        Self { status: Arc::new(WorkStatus::start(timer)), ..self.clone() }
    }

    /// The same limits for a search that may see no more than so many states.
    pub fn at_most_states(&self, most: u64) -> Self {
        Self { states: Some(self.states.map_or(most, |states| states.min(most))), ..self.clone() }
    }

    /// The same limits for a part of the work that starts now, and may take no longer than `most`.
    pub fn at_most_time(&self, most: Duration) -> Self {
        let timer = self.status.timer;
        let left = timer
            .timeout()
            .map(|timeout| timeout.saturating_sub(self.status.elapsed()));
        self.timed(timer.with_timeout(left.map_or(most, |left| left.min(most))))
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Reports progress, and fails if the work must end now, whatever its size.
    pub fn look(&self) -> Result<(), Limit> {
        if let Some(on_progress) = &self.on_progress {
            on_progress(&self.status);
        }
        if self.is_interrupted() {
            Err(Limit::Interrupt)
        } else if self.status.has_run_out() {
            Err(Limit::Time)
        } else if self.status.is_short_of_memory.load(Relaxed) {
            Err(Limit::Memory)
        } else {
            Ok(())
        }
    }

    /// The most memory that a search should plan for.
    pub fn most_bytes(&self) -> u64 {
        if self.is_repeatable { u64::MAX } else { self.memory_limit() }
    }

    /// The most memory that any one thing could be given.
    pub fn memory_limit(&self) -> u64 {
        self.memory.as_ref().map_or(u64::MAX, |pool| pool.bytes)
    }
}
