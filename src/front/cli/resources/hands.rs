//! Counts the threads that a command may use, and lends the idle ones to a large search.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::allocator::CEILING;
use super::gauge::Gauge;
use super::memory::address_space;
use crate::base::limits::ThreadPool;
use crate::solve::STACK_BYTES;

/// glibc reserves 64 MiB for each thread's heap. Helpers may take an eighth of the address space.
const ADDRESS_SPACE_A_HELPER: u64 = 8 * ((64 << 20) + STACK_BYTES as u64);

pub struct Hands {
    /// What `--threads` says, or else the cores, which take a while to count.
    count: OnceLock<NonZeroUsize>,
    busy: AtomicUsize,
    most_helpers: usize,
    memory_limit: u64,
}

impl Hands {
    pub fn new(threads: Option<NonZeroUsize>, memory_limit: u64) -> Self {
        Self {
            count: threads.map_or(OnceLock::new(), OnceLock::from),
            busy: 0.into(),
            most_helpers: address_space()
                .map_or(usize::MAX, |bytes| (bytes / ADDRESS_SPACE_A_HELPER) as usize),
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

impl ThreadPool for Hands {
    fn has_idle_threads(&self) -> bool {
        self.most_helpers > 0 && self.busy.load(Relaxed) < self.count()
    }

    fn broadcast(&self, work: &(dyn Fn() + Sync)) {
        let lent = self
            .count()
            .saturating_sub(self.busy.fetch_max(self.count(), Relaxed));
        thread::scope(|scope| {
            for _ in 0..lent.min(self.most_helpers) {
                // Work that gets no thread is left to the others.
                _ = Self::thread().spawn_scoped(scope, || {
                    self.heed_memory();
                    work();
                });
            }
            work();
        });
        self.busy.fetch_sub(lent, Relaxed);
    }
}
