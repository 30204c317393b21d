//! Worker threads that go through numbered jobs, any of which may be abandoned while it runs.
//!
//! A thread cannot be stopped from outside. One whose job is abandoned runs on until it next looks
//! at its limits, and its result is thrown away.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::threads::{ThreadBudget, thread_builder};
use crate::base::limits::{KnownRoute, Limit, Limits, Stopped, WorkStatus};
use crate::front::cli::ending::BlockedSignals;
use crate::front::cli::memory::prepare_heap;

/// How long a job has to stop by itself, which lets it say what it has proved. Whoever pressed
/// Ctrl-C may have to wait this long.
const GRACE: Duration = Duration::from_millis(400);
/// How long a job that needs all the memory waits for abandoned ones to let go of it. They may
/// never do so.
const LONGEST_WAIT_FOR_MEMORY: Duration = Duration::from_secs(3);

/// Does the job with a number, within limits.
pub type JobFn<R> = Box<dyn Fn(usize, &Limits) -> R + Send + Sync>;

/// What is left of a job that did not stop by itself.
pub struct AbandonedJob {
    pub stopped: Stopped,
    /// The cheapest route that it had found.
    pub found: Option<Arc<KnownRoute>>,
}

/// Some jobs that have ended.
pub struct EndedJobs<R> {
    /// By the number of the job.
    pub results: BTreeMap<usize, Result<R, AbandonedJob>>,
    /// Whether no more will follow.
    pub are_last: bool,
}

/// The jobs from 0 up to `count`, which the workers and the main thread share.
pub struct JobQueue<R> {
    work: JobFn<R>,
    count: usize,
    threads: Arc<ThreadBudget>,
    /// Each job gets these, with a status of its own on which `head_start` has passed.
    limits: Limits,
    head_start: Duration,
    state: Mutex<JobStates<R>>,
    /// Wakes those that wait on `state`. It is not signalled for every result, since a job may take
    /// microseconds; the main thread fetches results now and then.
    changed: Condvar,
}

/// Where each job stands.
struct JobStates<R> {
    /// The first job that has not begun.
    next: usize,
    /// Jobs that others left too little memory. They run again alone, so that no answer depends on
    /// the number of threads.
    crowded_out: Vec<WaitingJob>,
    running: Vec<RunningJob>,
    /// How many threads are still at work on jobs that have been abandoned.
    abandoned: usize,
    /// The results that have not been fetched.
    ended: BTreeMap<usize, Result<R, AbandonedJob>>,
    /// No more jobs begin.
    is_closed: bool,
}

struct WaitingJob {
    number: usize,
    /// The time that it has had so far.
    elapsed: Duration,
}

struct RunningJob {
    number: usize,
    limits: Limits,
    /// No other job may begin while it runs.
    is_exclusive: bool,
    /// Whether it has ever shared the memory with another.
    had_company: bool,
    /// When it was first seen to be running past a limit.
    late_since: Option<Instant>,
}

impl<R: Send + 'static> JobQueue<R> {
    pub fn new(
        count: usize,
        work: JobFn<R>,
        threads: ThreadBudget,
        limits: Limits,
        head_start: Duration,
    ) -> Arc<Self> {
        let state = Mutex::new(JobStates {
            next: 0,
            crowded_out: Vec::new(),
            running: Vec::new(),
            abandoned: 0,
            ended: BTreeMap::new(),
            is_closed: false,
        });
        let threads = Arc::new(threads);
        let limits = Limits { thread_pool: Some(threads.clone()), ..limits };
        Arc::new(Self { work, count, threads, limits, head_start, state, changed: Condvar::new() })
    }

    /// Begins the jobs.
    pub fn start(self: &Arc<Self>) {
        self.add_workers(self.threads.workers_for(self.count));
    }

    /// If the system refuses every thread, the caller's does all the work.
    fn add_workers(self: &Arc<Self>, wanted: usize) {
        let mut started = 0;
        while started < wanted && self.spawn_worker() {
            started += 1;
        }
        if started == 0 {
            self.serve();
        }
    }

    /// Returns whether the system gave a thread.
    fn spawn_worker(self: &Arc<Self>) -> bool {
        let queue = self.clone();
        // The worker inherits the mask, which leaves those signals to the main thread.
        let _blocked = BlockedSignals::new();
        let spawned = thread_builder().spawn(move || {
            let workers = queue.threads.workers_for(queue.count);
            prepare_heap(queue.limits.memory_limit() / workers as u64);
            queue.threads.cap_this_thread();
            // After a panic, its job would be waited for in vain.
            if catch_unwind(AssertUnwindSafe(|| queue.serve())).is_err() {
                std::process::abort();
            }
        });
        spawned.is_ok()
    }

    fn state(&self) -> MutexGuard<'_, JobStates<R>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A worker's life: it does one job after another, until none is left or one is abandoned.
    fn serve(&self) {
        while let Some((number, limits)) = self.begin_next() {
            let result = self.threads.occupy(|| (self.work)(number, &limits));
            let mut state = self.state();
            let Some(place) = state.running.iter().position(|job| job.number == number) else {
                // The job has been abandoned, and another worker has taken this one's place.
                state.abandoned -= 1;
                self.changed.notify_all();
                return;
            };
            let job = state.running.swap_remove(place);
            if job.had_company && limits.status.is_short_of_memory.load(Relaxed) {
                state
                    .crowded_out
                    .push(WaitingJob { number, elapsed: limits.status.elapsed() });
            } else {
                state.ended.insert(number, Ok(result));
            }
            if job.is_exclusive || !state.crowded_out.is_empty() {
                self.changed.notify_all();
            }
        }
    }

    /// Waits until a job may begin, and gives its number and its limits.
    fn begin_next(&self) -> Option<(usize, Limits)> {
        let mut state = self.wait_for_turn()?;
        state.is_closed |= self.limits.is_interrupted();
        if self.has_no_more(&state) {
            self.changed.notify_all();
            return None;
        }
        let is_exclusive = !state.crowded_out.is_empty();
        let WaitingJob { number, elapsed } = match state.crowded_out.pop() {
            Some(again) => again,
            None => {
                state.next += 1;
                WaitingJob { number: state.next - 1, elapsed: self.head_start }
            }
        };
        let limits = self.limits.timed(self.limits.status.timer);
        limits.status.set_elapsed(elapsed);
        // A second run is the last, even if an abandoned job still holds memory.
        let had_company = !is_exclusive && (!state.running.is_empty() || state.abandoned > 0);
        for job in &mut state.running {
            job.had_company = true;
        }
        state.running.push(RunningJob {
            number,
            limits: limits.clone(),
            is_exclusive,
            had_company,
            late_since: None,
        });
        Some((number, limits))
    }

    /// Waits while some job runs alone, or needs the others to end so that it can.
    fn wait_for_turn(&self) -> Option<MutexGuard<'_, JobStates<R>>> {
        let may_free_memory =
            |state: &mut JobStates<R>| state.abandoned > 0 && !state.crowded_out.is_empty();
        let (state, _) = self
            .changed
            .wait_timeout_while(self.state(), LONGEST_WAIT_FOR_MEMORY, may_free_memory)
            .ok()?;
        let must_wait = |state: &mut JobStates<R>| {
            let next_is_exclusive = !state.crowded_out.is_empty();
            state.running.iter().any(|job| job.is_exclusive || next_is_exclusive)
        };
        self.changed.wait_while(state, must_wait).ok()
    }

    fn has_no_more(&self, state: &JobStates<R>) -> bool {
        state.is_closed || state.next == self.count && state.crowded_out.is_empty()
    }

    fn is_over(&self, state: &JobStates<R>) -> bool {
        self.has_no_more(state) && state.running.is_empty()
    }

    /// Waits for at most `pause`, and gives the results from the job `due` on, with no gap. Only
    /// the last results have gaps, for the jobs that never began.
    pub fn fetch(&self, due: usize, pause: Duration) -> EndedJobs<R> {
        let waited = self
            .changed
            .wait_timeout_while(self.state(), pause, |state| !self.is_over(state));
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if self.is_over(&state) {
            return EndedJobs { results: std::mem::take(&mut state.ended), are_last: true };
        }
        let results = (due..).map_while(|number| state.ended.remove_entry(&number));
        EndedJobs { results: results.collect(), are_last: false }
    }

    /// The status of each job that is running.
    pub fn statuses(&self) -> Vec<Arc<WorkStatus>> {
        let state = self.state();
        state.running.iter().map(|job| job.limits.status.clone()).collect()
    }

    /// Abandons each job that should have stopped a while ago, and puts a new worker in its place.
    pub fn abandon_late_jobs(self: &Arc<Self>) {
        let count = self.abandon(RunningJob::overdue_limit);
        if count > 0 {
            self.add_workers(count);
        }
    }

    /// Abandons every job, and begins no other.
    pub fn close(&self, limit: Limit) {
        self.state().is_closed = true;
        self.abandon(|_| Some(limit));
    }

    /// Abandons the running jobs for which there is a reason, and counts them.
    fn abandon(&self, mut reason: impl FnMut(&mut RunningJob) -> Option<Limit>) -> usize {
        let JobStates { running, abandoned, ended, .. } = &mut *self.state();
        let before = running.len();
        running.retain_mut(|job| {
            let Some(limit) = reason(job) else { return true };
            let stopped = job.limits.status.stopped(limit);
            let found = job.limits.status.known_route();
            ended.insert(job.number, Err(AbandonedJob { stopped, found }));
            self.changed.notify_all();
            false
        });
        let count = before - running.len();
        *abandoned += count;
        count
    }
}

impl RunningJob {
    /// The limit that it has been running past for longer than its grace, if any.
    fn overdue_limit(&mut self) -> Option<Limit> {
        match self.limits.look() {
            // Memory that it already holds does no harm, and the monitor notices if it takes more.
            Ok(()) | Err(Limit::Memory) => {
                self.late_since = None;
                None
            }
            Err(limit) => {
                let since = self.late_since.get_or_insert_with(Instant::now);
                (since.elapsed() > GRACE).then_some(limit)
            }
        }
    }
}
