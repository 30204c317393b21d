//! What may stop the work on a level before it has an answer.
//!
//! Searches and the evaluator look at these limits every so often, and stop by themselves. A front
//! end that has threads also reads the `WorkStatus`, and gives up on work that is late in doing so.

mod memory;
mod status;
mod stopped;
mod threads;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use memory::MemoryPool;
pub use status::{Timer, WorkStatus};
pub use stopped::{Limit, Stopped};
pub use threads::{ThreadPool, share_out};
#[cfg(feature = "web")]
pub type Watch = WorkStatus;

/// The work between two looks at the limits, counted in fast states.
pub const EFFORT_BETWEEN_LOOKS: u64 = 2048;

/// What the work on one level may use. The default has no limit.
#[derive(Clone, Default)]
pub struct Limits {
    /// For each search.
    pub states: Option<u64>,
    pub memory: Option<Arc<MemoryPool>>,
    pub interrupt: Option<Arc<dyn Interrupt>>,
    /// Called at each look at the limits, for a host that has no thread to read the status with.
    pub on_progress: Option<ProgressCallback>,
    pub watch: Arc<WorkStatus>,
    pub thread_pool: Option<Arc<dyn ThreadPool>>,
    /// No bounds are used, so every state is looked at in the order of its cost.
    pub is_blind: bool,
    /// A search does not adapt to the memory limit, as by smaller tables for its bounds. It sees
    /// the same states on every machine, or else stops at that limit.
    pub is_repeatable: bool,
}

/// Is told every so often how the work is getting on.
pub type ProgressCallback = Arc<dyn Fn(&WorkStatus) + Send + Sync>;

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

impl Limits {
    /// The same limits for new work, whose time starts now.
    pub fn timed(&self, timer: Timer) -> Self {
        Self { watch: Arc::new(timer.start()), ..self.clone() }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(|interrupt| interrupt.is_raised())
    }

    /// Fails if the work must end now, whatever its size.
    pub fn look(&self) -> Result<(), Limit> {
        if let Some(on_progress) = &self.on_progress {
            on_progress(&self.watch);
        }
        match () {
            _ if self.is_interrupted() => Err(Limit::Interrupt),
            _ if self.watch.has_run_out() => Err(Limit::Time),
            _ if self.watch.is_short_of_memory.load(Relaxed) => Err(Limit::Memory),
            _ => Ok(()),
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
