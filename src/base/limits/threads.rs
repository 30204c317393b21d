//! Other threads, as a front end lends them. The core starts none, since not every host has them.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The threads of a front end. Those that have no level of their own to work on are idle.
pub trait ThreadPool: Send + Sync {
    fn has_idle_threads(&self) -> bool;

    /// Runs `work` on this thread and, at the same time, on each that is idle. It returns when
    /// all of them have finished.
    fn broadcast(&self, work: &(dyn Fn() + Sync));
}

/// Some work in portions, which threads take in turn. Each portion gives an `R` or fails with an `E`.
pub struct WorkQueue<'t, I, R, E> {
    state: Mutex<WorkQueueState<'t, I, R, E>>,
}

struct WorkQueueState<'t, I, R, E> {
    /// The portions that no thread has taken yet.
    waiting: I,
    /// One for each portion that has been taken but not handed in. It is `None` while a thread
    /// works on it.
    results: VecDeque<Option<Result<R, E>>>,
    /// How many portions come before those.
    handed_in: usize,
    /// It is `None` while a thread is handing in results.
    take_result: Option<&'t mut (dyn FnMut(R) + Send)>,
    has_failed: bool,
}

type Locked<'q, 't, I, R, E> = MutexGuard<'q, WorkQueueState<'t, I, R, E>>;

impl<'t, I: Iterator, R, E> WorkQueue<'t, I, R, E> {
    fn lock(&self) -> Locked<'_, 't, I, R, E> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Works on one portion after another, until none is left or one has failed.
    pub fn work_through(&self, mut work: impl FnMut(I::Item) -> Result<R, E>) {
        let mut state = self.lock();
        while !state.has_failed
            && let Some(portion) = state.waiting.next()
        {
            // The result gets its place now, so that results are in the order of the portions.
            let number = state.handed_in + state.results.len();
            state.results.push_back(None);
            drop(state);

            let result = work(portion);

            state = self.lock();
            state.has_failed |= result.is_err();
            let place = number - state.handed_in;
            state.results[place] = Some(result);
            state = self.hand_in(state);
        }
    }

    /// Hands in the results that wait for no earlier one, unless another thread is doing so. The
    /// queue is not locked meanwhile, so that the others can go on.
    fn hand_in<'q>(&'q self, mut state: Locked<'q, 't, I, R, E>) -> Locked<'q, 't, I, R, E> {
        let Some(take_result) = state.take_result.take() else { return state };
        let is_ready = |first: &mut Option<Result<R, E>>| matches!(first, Some(Ok(_)));
        while let Some(Some(Ok(result))) = state.results.pop_front_if(is_ready) {
            state.handed_in += 1;
            drop(state);
            take_result(result);
            state = self.lock();
        }
        state.take_result = Some(take_result);
        state
    }
}

/// Runs `work` on every thread that can be had, with one queue of `portions` for them all.
///
/// `take_result` is given the result of each portion in order, up to the first that fails, so
/// nothing depends on how many threads take part. The other threads work on meanwhile.
pub fn share_out<I: Iterator + Send, R: Send, E: Send>(
    thread_pool: Option<&dyn ThreadPool>,
    portions: I,
    work: impl Fn(&WorkQueue<I, R, E>) + Sync,
    mut take_result: impl FnMut(R) + Send,
) -> Result<(), E> {
    let state = WorkQueueState {
        waiting: portions,
        results: VecDeque::new(),
        handed_in: 0,
        take_result: Some(&mut take_result),
        has_failed: false,
    };
    let queue = WorkQueue { state: Mutex::new(state) };
    match thread_pool {
        Some(pool) => pool.broadcast(&|| work(&queue)),
        None => work(&queue),
    }
    let first_left = queue.lock().results.pop_front();
    if let Some(Some(Err(failure))) = first_left { Err(failure) } else { Ok(()) }
}
