//! Counts the threads that a command may use, and lends the idle ones to a large search.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::allocator::CEILING;
use super::gauge::Gauge;
use crate::limits::Helpers;
use crate::solve::STACK_BYTES;

pub struct Hands {
    /// What `--threads` says, or else the cores, which take a while to count.
    count: OnceLock<NonZeroUsize>,
    busy: AtomicUsize,
    memory_limit: u64,
}

impl Hands {
    pub fn new(threads: Option<NonZeroUsize>, memory_limit: u64) -> Self {
        Self {
            count: threads.map_or(OnceLock::new(), OnceLock::from),
            busy: 0.into(),
            memory_limit,
        }
    }

    fn count(&self) -> usize {
        self.count
            .get_or_init(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
            .get()
    }

    pub fn threads_for(&self, jobs: usize) -> usize {
        if jobs <= 1 { 1 } else { self.count().min(jobs) }
    }

    pub fn thread() -> thread::Builder {
        thread::Builder::new().stack_size(STACK_BYTES)
    }

    /// Holds the calling thread to the memory limit.
    pub fn heed_memory(&self) {
        CEILING.set(Some(Gauge::new(self.memory_limit).critical));
    }

    /// Runs a job, during which one hand is not idle.
    pub fn occupy<R>(&self, job: impl FnOnce() -> R) -> R {
        self.busy.fetch_add(1, Relaxed);
        let result = job();
        self.busy.fetch_sub(1, Relaxed);
        result
    }
}

impl Helpers for Hands {
    fn are_any_idle(&self) -> bool {
        self.busy.load(Relaxed) < self.count()
    }

    fn join_in(&self, work: &(dyn Fn() + Sync)) {
        let lent = self.count().saturating_sub(self.busy.fetch_max(self.count(), Relaxed));
        thread::scope(|scope| {
            for _ in 0..lent {
                // Work that gets no thread is left to the others.
                _ = Self::thread().spawn_scoped(scope, || {
                    self.heed_memory();
                    work()
                });
            }
            work();
        });
        self.busy.fetch_sub(lent, Relaxed);
    }
}
