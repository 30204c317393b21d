//! Counts the threads that a command may use, and lends the idle ones to a large search.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

use super::lent_thread::{LentThread, run_on_all};
use crate::base::limits::ThreadPool;
use crate::front::cli::memory::{MemoryMonitor, address_space};
use crate::solve::STACK_BYTES;

/// glibc reserves 64 MiB for each thread's heap. Lent threads may take an eighth of the address space.
const ADDRESS_SPACE_FOR_A_LENT_THREAD: u64 = 8 * ((64 << 20) + STACK_BYTES as u64);

/// How many threads may work at once, and how many do.
pub struct ThreadBudget {
    /// What `--threads` says, or else the cores, which take a while to count.
    total: OnceLock<NonZeroUsize>,
    /// The threads that are running a job or are lent to one.
    busy: AtomicUsize,
    /// The most that can be lent at once, under a limit on the address space.
    most_lent: usize,
    /// Threads that have been lent before, and wait to be lent again.
    spare: Mutex<Vec<LentThread>>,
    monitor: MemoryMonitor,
}

impl ThreadBudget {
    pub fn new(threads: Option<NonZeroUsize>, monitor: MemoryMonitor) -> Self {
        let most_lent = match address_space() {
            Some(bytes) => (bytes / ADDRESS_SPACE_FOR_A_LENT_THREAD) as usize,
            None => usize::MAX,
        };
        let total = threads.map_or(OnceLock::new(), OnceLock::from);
        Self { total, busy: AtomicUsize::new(0), most_lent, spare: Mutex::default(), monitor }
    }

    fn total(&self) -> usize {
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.total.get_or_init(cores).get()
    }

    /// How many workers so many jobs get. For a single job the cores need not be counted.
    pub fn workers_for(&self, jobs: usize) -> usize {
        if jobs <= 1 { 1 } else { self.total().min(jobs) }
    }

    /// Holds the calling thread to the memory limit.
    pub fn cap_this_thread(&self) {
        self.monitor.cap_this_thread();
    }

    /// Runs a job, during which one thread counts as busy.
    pub fn occupy<R>(&self, job: impl FnOnce() -> R) -> R {
        self.busy.fetch_add(1, Relaxed);
        let result = job();
        self.busy.fetch_sub(1, Relaxed);
        result
    }
}

impl ThreadPool for ThreadBudget {
    fn has_idle_threads(&self) -> bool {
        self.most_lent > 0 && self.busy.load(Relaxed) < self.total()
    }

    fn broadcast(&self, work: &(dyn Fn() + Sync)) {
        // All idle threads are claimed in one step, so that two searches cannot both have them.
        let busy_before = self.busy.fetch_max(self.total(), Relaxed);
        let lent = self.total().saturating_sub(busy_before);
        let lock_spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let monitor = self.monitor;
        let start = || LentThread::start(thread_builder(), move || monitor.cap_this_thread());
        // Work that gets no thread is left to the others.
        let threads: Vec<_> = (0..lent.min(self.most_lent))
            .filter_map(|_| lock_spare().pop().or_else(start))
            .collect();
        run_on_all(&threads, work);
        lock_spare().extend(threads);
        self.busy.fetch_sub(lent, Relaxed);
    }
}

/// For a thread whose stack is large enough to solve any level.
pub fn thread_builder() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}
