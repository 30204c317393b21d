//! Threads that work through numbered jobs, any of which may be given up while it runs.
//!
//! A thread cannot be stopped from outside. One that is given up runs on until it next looks at its
//! limits, and its result is thrown away.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::hands::Hands;
use super::huge_pages::prepare_heap;
use crate::base::limits::{Limit, Limits, Stopped, WorkStatus};
use crate::front::cli::ending::BlockedSignals;

/// How long a job has to stop by itself, which lets it say what it has proved.
const GRACE: Duration = Duration::from_millis(400);
/// How long a job that needs all the memory waits for those that were given up to let go of it.
const PATIENCE: Duration = Duration::from_secs(3);

pub type Work<R> = Box<dyn Fn(usize, &Limits) -> R + Send + Sync>;

/// By the number of the job. One that was given up has only the reason.
pub type Results<R> = BTreeMap<usize, Result<R, Stopped>>;

pub struct Crew<R> {
    work: Work<R>,
    count: usize,
    hands: Arc<Hands>,
    /// Each job gets these, with a status of its own on which `head_start` has passed.
    limits: Limits,
    head_start: Duration,
    roster: Mutex<Roster<R>>,
    /// Not for every result: those are fetched now and then, since a job may take microseconds.
    changed: Condvar,
}

struct Roster<R> {
    next: usize,
    /// Jobs that others left too little memory, with the time that each has had. They run again
    /// alone, so that no answer depends on the number of threads.
    crowded_out: Vec<(usize, Duration)>,
    running: Vec<Job>,
    given_up: usize,
    done: Results<R>,
    /// No more jobs begin.
    is_closed: bool,
}

struct Job {
    number: usize,
    limits: Limits,
    is_alone: bool,
    had_company: bool,
    late_since: Option<Instant>,
}

impl<R: Send + 'static> Crew<R> {
    pub fn new(
        (count, hands): (usize, Arc<Hands>),
        work: Work<R>,
        limits: Limits,
        head_start: Duration,
    ) -> Arc<Self> {
        let roster = Mutex::new(Roster {
            next: 0,
            crowded_out: Vec::new(),
            running: Vec::new(),
            given_up: 0,
            done: BTreeMap::new(),
            is_closed: false,
        });
        let limits = Limits { thread_pool: Some(hands.clone()), ..limits };
        Arc::new(Self { work, count, hands, limits, head_start, roster, changed: Condvar::new() })
    }

    /// If the system refuses every thread, the caller's does all the work.
    pub fn hire(self: &Arc<Self>, threads: usize) {
        let spawn = |_| {
            let crew = self.clone();
            let serve = move || {
                prepare_heap(
                    crew.limits.memory_limit() / crew.hands.threads_for(crew.count) as u64,
                );
                crew.hands.heed_memory();
                // Its job would be waited for in vain.
                if catch_unwind(AssertUnwindSafe(|| crew.serve())).is_err() {
                    std::process::abort();
                }
            };
            let _blocked = BlockedSignals::new();
            Hands::thread().spawn(serve).ok()
        };
        if (0..threads).map_while(spawn).count() == 0 {
            self.serve();
        }
    }

    fn roster(&self) -> MutexGuard<'_, Roster<R>> {
        self.roster.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self) {
        while let Some((number, limits)) = self.begin() {
            let result = self.hands.occupy(|| (self.work)(number, &limits));
            let mut roster = self.roster();
            let Some(place) = roster.running.iter().position(|job| job.number == number) else {
                roster.given_up -= 1;
                return self.changed.notify_all();
            };
            let job = roster.running.swap_remove(place);
            if job.had_company && limits.status.is_short_of_memory.load(Relaxed) {
                roster.crowded_out.push((number, limits.status.elapsed()));
            } else {
                roster.done.insert(number, Ok(result));
            }
            if job.is_alone || !roster.crowded_out.is_empty() {
                self.changed.notify_all();
            }
        }
    }

    fn begin(&self) -> Option<(usize, Limits)> {
        let must_wait = |roster: &mut Roster<R>| {
            let is_wanted_alone = !roster.crowded_out.is_empty();
            roster.running.iter().any(|job| job.is_alone || is_wanted_alone)
        };
        let may_free_memory =
            |roster: &mut Roster<R>| roster.given_up > 0 && !roster.crowded_out.is_empty();
        let (roster, _) = self
            .changed
            .wait_timeout_while(self.roster(), PATIENCE, may_free_memory)
            .ok()?;
        let mut roster = self.changed.wait_while(roster, must_wait).ok()?;
        roster.is_closed |= self.limits.is_interrupted();
        if self.has_no_more(&roster) {
            self.changed.notify_all();
            return None;
        }
        let again = roster.crowded_out.pop();
        let (number, elapsed) = again.unwrap_or((roster.next, self.head_start));
        roster.next += usize::from(again.is_none());
        let limits = self.limits.timed(self.limits.status.timer);
        limits.status.set_elapsed(elapsed);
        let had_company = again.is_none() && (!roster.running.is_empty() || roster.given_up > 0);
        for job in roster.running.iter_mut() {
            job.had_company = true;
        }
        let is_alone = again.is_some();
        roster.running.push(Job {
            number,
            limits: limits.clone(),
            is_alone,
            had_company,
            late_since: None,
        });
        Some((number, limits))
    }

    fn has_no_more(&self, roster: &Roster<R>) -> bool {
        roster.is_closed || roster.next == self.count && roster.crowded_out.is_empty()
    }

    fn is_over(&self, roster: &Roster<R>) -> bool {
        self.has_no_more(roster) && roster.running.is_empty()
    }

    /// Waits for at most `pause`. Gives the results from `due` on, in order, and whether they are
    /// the last; among those, jobs that never began are left out.
    pub fn results(&self, due: usize, pause: Duration) -> (Results<R>, bool) {
        let waited = self
            .changed
            .wait_timeout_while(self.roster(), pause, |roster| !self.is_over(roster));
        let (mut roster, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if self.is_over(&roster) {
            return (std::mem::take(&mut roster.done), true);
        }
        (
            (due..)
                .map_while(|number| roster.done.remove_entry(&number))
                .collect(),
            false,
        )
    }

    pub fn watches(&self) -> Vec<Arc<WorkStatus>> {
        self.roster()
            .running
            .iter()
            .map(|job| job.limits.status.clone())
            .collect()
    }

    /// Gives up each job that should have stopped a while ago, and puts a new thread in its place.
    pub fn give_up_the_late(self: &Arc<Self>) {
        let count = self.give_up(|job| {
            // Memory that it already holds does no harm, and more is noticed by the gauge.
            let limit = job.limits.look().err().filter(|&limit| limit != Limit::Memory);
            job.late_since = limit.map(|_| job.late_since.unwrap_or_else(Instant::now));
            limit.filter(|_| job.late_since.is_some_and(|since| since.elapsed() > GRACE))
        });
        if count > 0 {
            self.hire(count);
        }
    }

    /// Gives up every job, and begins no other.
    pub fn close(&self, limit: Limit) {
        self.roster().is_closed = true;
        self.give_up(|_| Some(limit));
    }

    fn give_up(&self, mut reason: impl FnMut(&mut Job) -> Option<Limit>) -> usize {
        let Roster { running, given_up, done, .. } = &mut *self.roster();
        let before = running.len();
        running.retain_mut(|job| {
            let Some(limit) = reason(job) else { return true };
            done.insert(job.number, Err(job.limits.status.stopped(limit)));
            self.changed.notify_all();
            false
        });
        *given_up += before - running.len();
        before - running.len()
    }
}
