//! Other threads, as a front end lends them. The core starts none, since not every host has them.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The threads of a front end. Those that have no level of their own to work on are idle.
pub trait ThreadPool: Send + Sync {
    fn has_idle_threads(&self) -> bool;

    /// Runs `work` on this thread and, at the same time, on each that is idle. It returns when
    /// all of them have finished.
    fn broadcast(&self, work: &(dyn Fn() + Sync));
}

/// Some work in portions, which threads take in turn. Each portion gives an `R` or fails with an `E`.
pub struct WorkQueue<I, R, E> {
    state: Mutex<WorkQueueState<I, R, E>>,
}

struct WorkQueueState<I, R, E> {
    /// The portions that no thread has taken yet.
    waiting: I,
    /// One for each portion that has been taken. It is `None` while a thread works on it.
    results: Vec<Option<Result<R, E>>>,
    has_failed: bool,
}

impl<I: Iterator, R, E> WorkQueue<I, R, E> {
    fn lock(&self) -> MutexGuard<'_, WorkQueueState<I, R, E>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Works on one portion after another, until none is left or one has failed.
    pub fn work_through(&self, mut work: impl FnMut(I::Item) -> Result<R, E>) {
        let mut state = self.lock();
        while !state.has_failed
            && let Some(portion) = state.waiting.next()
        {
            // The result gets its place now, so that results are in the order of the portions.
            let place = state.results.len();
            state.results.push(None);
            drop(state);

            let result = work(portion);

            state = self.lock();
            state.has_failed |= result.is_err();
            state.results[place] = Some(result);
        }
    }
}

/// What came of some portions of work. It does not depend on how many threads took part.
pub struct PortionResults<R, E> {
    /// The results of the portions before the first that failed, in order.
    pub finished: Vec<R>,
    /// Why that one failed, if any did.
    pub failure: Option<E>,
}

/// Runs `work` on every thread that can be had, with one queue of `portions` for them all.
pub fn share_out<I: Iterator + Send, R: Send, E: Send>(
    thread_pool: Option<&dyn ThreadPool>,
    portions: I,
    work: impl Fn(&WorkQueue<I, R, E>) + Sync,
) -> PortionResults<R, E> {
    let state = WorkQueueState { waiting: portions, results: Vec::new(), has_failed: false };
    let queue = WorkQueue { state: Mutex::new(state) };
    match thread_pool {
        Some(pool) => pool.broadcast(&|| work(&queue)),
        None => work(&queue),
    }

    let results = std::mem::take(&mut queue.lock().results);
    let mut finished = Vec::with_capacity(results.len());
    for result in results {
        match result {
            Some(Ok(result)) => finished.push(result),
            Some(Err(error)) => return PortionResults { finished, failure: Some(error) },
            None => break,
        }
    }
    PortionResults { finished, failure: None }
}
