//! Runs all of a command's work within its limits: reading, searching and drawing alike.
//!
//! The work is done by other threads, as jobs. The main thread only prints their results and
//! watches the time, Ctrl-C and the process's memory, so it notices a limit whatever they are doing.

mod allocator;
mod crew;
mod gauge;
mod hands;
mod huge_pages;
mod memory;

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use allocator::Allocator;

use super::args::{Allowance, Budget};
use super::console::{Console, Done};
use super::ending::ctrl_c;
use crate::base::diagnostic::{counted, grouped};
use crate::base::limits::{Limit, Limits, MemoryPool, Stopped, Timer, WorkStatus};
use crate::front::clock;
use crew::Crew;
use gauge::{Gauge, Pressure};
use hands::Hands;

type Describe = Box<dyn Fn(&WorkStatus) -> Option<String>>;

/// What the jobs of one command share.
pub struct Resources {
    limits: Limits,
    gauge: Gauge,
    threads: Option<NonZeroUsize>,
    /// Stops every job once it is set.
    pub interrupt: Arc<AtomicBool>,
    /// The line that shows how a job is getting on.
    pub describe: Describe,
    /// The time that each job has had before it begins: its share of reading the file.
    pub head_start: Cell<Duration>,
    /// A job that was given up holds all the memory, so no other can begin.
    is_spent: Cell<bool>,
}

impl Resources {
    /// For a command that does not search. From now on a first Ctrl-C stops the jobs, and a second
    /// one the program.
    pub fn for_reading(allowance: &Allowance) -> Self {
        let interrupt = Arc::new(AtomicBool::new(false));
        ctrl_c::raise_first(&interrupt);
        let bytes = allowance.max_memory.unwrap_or_else(memory::default_memory_limit);
        let limits = Limits {
            memory: Some(MemoryPool::new(bytes)),
            interrupt: Some(interrupt.clone()),
            ..Limits::default()
        };
        Self {
            limits: limits.timed(Timer::new(clock::now, allowance.timeout)),
            gauge: Gauge::new(bytes),
            threads: None,
            interrupt,
            describe: Box::new(|_| None),
            head_start: Cell::default(),
            is_spent: Cell::new(false),
        }
    }

    /// For a command that searches, and shows no progress.
    pub fn quiet(budget: &Budget) -> Self {
        let mut resources = Self::for_reading(&budget.allowance);
        (resources.limits.states, resources.threads) = (budget.max_states, budget.threads);
        resources.limits.is_blind = budget.blind;
        resources
    }

    /// For a command that searches.
    pub fn new(budget: &Budget) -> Self {
        Self { describe: Box::new(describe_search), ..Self::quiet(budget) }
    }

    /// Why no more jobs can begin.
    pub fn ended(&self) -> Option<Limit> {
        let interrupted = self.limits.is_interrupted().then_some(Limit::Interrupt);
        interrupted.or(self.is_spent.get().then_some(Limit::Memory))
    }

    /// Runs `count` jobs, several at once, and takes their results in order. Once the work has
    /// `ended`, those that have not begun are left out.
    pub fn each<R: Send + 'static>(
        &self,
        count: usize,
        console: &mut Console,
        work: impl Fn(usize, &Limits) -> R + Send + Sync + 'static,
        mut take: impl FnMut(&mut Console, usize, Result<R, Stopped>) -> Done,
    ) -> Done {
        let mut taken = 0;
        let hands = Arc::new(Hands::new(self.threads, self.limits.memory_limit()));
        let threads = hands.threads_for(count);
        let limits = self.limits.clone();
        let crew = Crew::new((count, hands), Box::new(work), limits, self.head_start.get());
        let mut pause = self.gauge.pause(0);
        let mut is_over = count == 0 || self.ended().is_some();
        if !is_over {
            crew.hire(threads);
        }
        while !is_over {
            let results;
            (results, is_over) = crew.results(taken, pause);
            taken += results.len();
            (results
                .into_iter()
                .try_for_each(|(number, result)| take(console, number, result)))
            .and_then(|()| console.flush())
            .inspect_err(|_| self.interrupt.store(true, Relaxed))?;
            if !is_over {
                pause = self.look_after(&crew, console);
            }
        }
        console.met_limit |= taken < count;
        if taken < count && count > 1 && self.is_spent.get() {
            console.remark("the rest is left out, since the memory is still in use\n")?;
        }
        Ok(())
    }

    /// Runs one job.
    pub fn one<R: Send + 'static>(
        &self,
        console: &mut Console,
        work: impl FnOnce(&Limits) -> R + Send + 'static,
    ) -> Result<R, Stopped> {
        let work = Mutex::new(Some(work));
        let mut outcome = None;
        let once = move |_, limits: &Limits| Some(work.lock().ok()?.take()?(limits));
        // Output that fails now will fail again, when there is something to print.
        _ = self.each(1, console, once, |_, _, result| {
            outcome = result.transpose();
            Ok(())
        });
        let never_began =
            || Err(WorkStatus::default().stopped(self.ended().unwrap_or(Limit::Interrupt)));
        outcome.unwrap_or_else(never_began)
    }

    /// Returns how soon it must be done again.
    fn look_after<R: Send + 'static>(
        &self,
        crew: &Arc<Crew<R>>,
        console: &mut Console,
    ) -> Duration {
        let (pressure, pause) = self.gauge.read();
        let watches = crew.watches();
        if pressure != Pressure::Fine {
            for watch in watches.iter() {
                watch.is_short_of_memory.store(true, Relaxed);
            }
        }
        if pressure == Pressure::Critical {
            self.is_spent.set(true);
            crew.close(Limit::Memory);
        }
        crew.give_up_the_late();
        console.show_progress(|| watches.iter().find_map(|watch| (self.describe)(watch)));
        pause
    }
}

fn describe_search(watch: &WorkStatus) -> Option<String> {
    let states = watch.states.load(Relaxed);
    let cost = watch.cost.load(Relaxed);
    let mut line = format!("searching: {}, up to cost {}", counted(states, "state"), grouped(cost));
    if let entries @ 1.. = watch.entries.load(Relaxed) {
        line += &format!("; bound: {} table entries", grouped(entries));
    }
    if let Some(why) = watch.slowness.get() {
        line += &format!("; slowly, since {why}");
    }
    (states > 0).then_some(line)
}
