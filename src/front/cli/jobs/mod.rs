//! Runs all of a command's work within its limits: reading, searching and drawing alike.
//!
//! The work is done by other threads, as jobs. The main thread only prints their results and
//! watches the time, Ctrl-C and the process's memory, so it notices a limit whatever they are doing.

mod lent_thread;
mod queue;
mod threads;

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::args::{LimitArgs, SearchArgs};
use super::console::{Abort, Console, Done};
use super::ending::ctrl_c;
use super::memory::{MemoryMonitor, MemoryPressure, default_memory_limit};
use crate::base::diagnostic::{counted, grouped};
use crate::base::limits::{Limit, Limits, MemoryPool, Stopped, Timer, WorkStatus};
use crate::front::clock;
pub use queue::AbandonedJob;
use queue::JobQueue;
use threads::ThreadBudget;

/// Gives the line that shows how a job is getting on, if there is anything to say.
type DescribeProgress = Box<dyn Fn(&WorkStatus) -> Option<String>>;

/// Runs the jobs of one command, and holds what they share.
pub struct JobRunner {
    limits: Limits,
    monitor: MemoryMonitor,
    /// What `--threads` says.
    threads: Option<NonZeroUsize>,
    /// Stops every job once it is set.
    pub interrupt: Arc<AtomicBool>,
    pub describe_progress: DescribeProgress,
    /// The time that each job has had before it begins: its share of reading the file.
    pub head_start: Cell<Duration>,
    /// An abandoned job holds all the memory, so no other can begin.
    is_out_of_memory: Cell<bool>,
}

impl JobRunner {
    /// For a command that does not search. From now on a first Ctrl-C stops the jobs, and a second
    /// one the program.
    pub fn for_reading(args: &LimitArgs) -> Self {
        let interrupt = Arc::new(AtomicBool::new(false));
        ctrl_c::raise_first(&interrupt);
        let bytes = args.max_memory.unwrap_or_else(default_memory_limit);
        let limits = Limits {
            memory: Some(MemoryPool::new(bytes)),
            interrupt: Some(interrupt.clone()),
            ..Limits::default()
        };
        Self {
            limits: limits.timed(Timer::new(clock::now, args.timeout)),
            monitor: MemoryMonitor::new(bytes),
            threads: None,
            interrupt,
            describe_progress: Box::new(|_| None),
            head_start: Cell::default(),
            is_out_of_memory: Cell::new(false),
        }
    }

    /// For a command that searches, and shows no progress.
    pub fn for_quiet_search(args: &SearchArgs) -> Self {
        let mut runner = Self::for_reading(&args.limits);
        runner.limits.states = args.max_states;
        runner.limits.is_blind = args.blind;
        runner.threads = args.threads;
        runner
    }

    pub fn for_search(args: &SearchArgs) -> Self {
        Self { describe_progress: Box::new(describe_search), ..Self::for_quiet_search(args) }
    }

    /// Why no more jobs can begin, if that is so.
    pub fn ended(&self) -> Option<Limit> {
        if self.limits.is_interrupted() {
            Some(Limit::Interrupt)
        } else if self.is_out_of_memory.get() {
            Some(Limit::Memory)
        } else {
            None
        }
    }

    /// Runs `count` jobs, several at once, and gives their results to `take` in order. Once the
    /// work has `ended`, those that have not begun are left out.
    pub fn run_all<R: Send + 'static>(
        &self,
        count: usize,
        console: &mut Console,
        work: impl Fn(usize, &Limits) -> R + Send + Sync + 'static,
        take: impl FnMut(&mut Console, usize, Result<R, AbandonedJob>) -> Done,
    ) -> Done {
        let mut taken = 0;
        if count > 0 && self.ended().is_none() {
            let threads = ThreadBudget::new(self.threads, self.monitor);
            let limits = self.limits.clone();
            let queue =
                JobQueue::new(count, Box::new(work), threads, limits, self.head_start.get());
            queue.start();
            match self.take_results(&queue, console, take) {
                Ok(number) => taken = number,
                Err(abort) => {
                    // Nobody is left to read what the other jobs would find.
                    self.interrupt.store(true, Relaxed);
                    return Err(abort);
                }
            }
        }
        console.met_limit |= taken < count;
        if taken < count && count > 1 && self.is_out_of_memory.get() {
            console.remark("the rest is left out, since the memory is still in use\n")?;
        }
        Ok(())
    }

    /// The main thread's loop while jobs run. Returns how many results it has taken.
    fn take_results<R: Send + 'static>(
        &self,
        queue: &Arc<JobQueue<R>>,
        console: &mut Console,
        mut take: impl FnMut(&mut Console, usize, Result<R, AbandonedJob>) -> Done,
    ) -> Result<usize, Abort> {
        let mut taken = 0;
        let mut pause = self.monitor.pause(0);
        loop {
            let ended = queue.fetch(taken, pause);
            taken += ended.results.len();
            for (number, result) in ended.results {
                take(console, number, result)?;
            }
            console.flush()?;
            if ended.are_last {
                return Ok(taken);
            }
            pause = self.supervise(queue, console);
        }
    }

    /// Runs one job.
    pub fn run_one<R: Send + 'static>(
        &self,
        console: &mut Console,
        work: impl FnOnce(&Limits) -> R + Send + 'static,
    ) -> Result<R, Stopped> {
        // The queue may run a job twice, but not one that has no company.
        let work = Mutex::new(Some(work));
        let once = move |_, limits: &Limits| {
            let work = work.lock().ok()?.take()?;
            Some(work(limits))
        };
        let mut outcome = None;
        // Output that fails now will fail again, when there is something to print.
        _ = self.run_all(1, console, once, |_, _, result| {
            outcome = result.map_err(|abandoned| abandoned.stopped).transpose();
            Ok(())
        });
        outcome.unwrap_or_else(|| {
            // The job never began.
            let limit = self.ended().unwrap_or(Limit::Interrupt);
            Err(WorkStatus::default().stopped(limit))
        })
    }

    /// Holds the running jobs to the limits, and shows their progress. Returns how soon this must
    /// be done again.
    fn supervise<R: Send + 'static>(
        &self,
        queue: &Arc<JobQueue<R>>,
        console: &mut Console,
    ) -> Duration {
        let memory = self.monitor.read();
        let statuses = queue.statuses();
        if memory.pressure != MemoryPressure::Fine {
            for status in &statuses {
                status.is_short_of_memory.store(true, Relaxed);
            }
        }
        if memory.pressure == MemoryPressure::Critical {
            self.is_out_of_memory.set(true);
            queue.close(Limit::Memory);
        }
        queue.abandon_late_jobs();
        let describe = &self.describe_progress;
        console.show_progress(|| statuses.iter().find_map(|status| describe(status)));
        memory.pause
    }
}

fn describe_search(status: &WorkStatus) -> Option<String> {
    let states = status.states.load(Relaxed);
    if states == 0 {
        return None;
    }
    let cost = status.cost.load(Relaxed);
    let mut line = format!("searching: {}, up to cost {}", counted(states, "state"), grouped(cost));
    if let Some(route) = status.known_route() {
        line += &format!("; solvable in {}", grouped(route.cost));
    }
    if let entries @ 1.. = status.entries.load(Relaxed) {
        line += &format!("; bound: {} table entries", grouped(entries));
    }
    if let Some(why) = status.slowness.get() {
        line += &format!("; slowly, since {why}");
    }
    Some(line)
}
