//! Other threads, as a front end lends them. The core starts none, since not every host has them.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Threads that have no level of their own to work on.
pub trait ThreadPool: Send + Sync {
    fn has_idle_threads(&self) -> bool;

    /// Runs `work` on this thread and, at the same time, on each that is idle.
    fn broadcast(&self, work: &(dyn Fn() + Sync));
}

/// Some work in portions, which threads take in turn.
pub struct Portions<I, R, E>(Mutex<Progress<I, R, E>>);

struct Progress<I, R, E> {
    waiting: I,
    /// One for each portion that has been taken.
    results: Vec<Option<Result<R, E>>>,
    has_failed: bool,
}

impl<I: Iterator, R, E> Portions<I, R, E> {
    fn progress(&self) -> MutexGuard<'_, Progress<I, R, E>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Works on one portion after another, until none is left or one has failed.
    pub fn each(&self, mut work: impl FnMut(I::Item) -> Result<R, E>) {
        let mut progress = self.progress();
        while !progress.has_failed
            && let Some(portion) = progress.waiting.next()
        {
            let number = progress.results.len();
            progress.results.push(None);
            drop(progress);
            let result = work(portion);
            progress = self.progress();
            progress.has_failed |= result.is_err();
            progress.results[number] = Some(result);
        }
    }
}

/// Runs `work` on every thread that can be had. Gives the results of the portions in order, up to
/// the first failure.
pub fn share_out<I: Iterator + Send, R: Send, E: Send>(
    thread_pool: Option<&dyn ThreadPool>,
    waiting: I,
    work: impl Fn(&Portions<I, R, E>) + Sync,
) -> (Vec<R>, Option<E>) {
    let portions =
        Portions(Mutex::new(Progress { waiting, results: Vec::new(), has_failed: false }));
    match thread_pool {
        Some(thread_pool) => thread_pool.broadcast(&|| work(&portions)),
        None => work(&portions),
    }
    let results = std::mem::take(&mut portions.progress().results);
    let mut failure = None;
    let results = results
        .into_iter()
        .map_while(|result| result?.map_err(|error| failure = Some(error)).ok());
    (results.collect(), failure)
}
