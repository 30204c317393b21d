//! What searches may use, Ctrl-C, and the display of their progress.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;

use super::args::Budget;
use super::console::{Console, Done};
use super::memory::default_memory_limit;
use super::parallel::in_order;
use crate::clock;
use crate::diagnostic::{counted, grouped};
use crate::search::{Limits, MemoryPool, Progress, Timer};

/// Work that ends sooner shows no progress.
const A_MOMENT: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

/// What the searches of one command share.
pub struct Resources {
    pub limits: Limits,
    /// Stops every search once it is set.
    interrupt: Arc<AtomicBool>,
    threads: Option<NonZeroUsize>,
}

impl Resources {
    /// With neither progress nor a handler for Ctrl-C.
    pub fn quiet(budget: &Budget) -> Self {
        let interrupt = Arc::new(AtomicBool::new(false));
        let limits = Limits {
            states: budget.max_states,
            timer: Timer::new(clock::now, budget.timeout),
            memory: Some(MemoryPool::new(budget.max_memory.unwrap_or_else(default_memory_limit))),
            interrupt: Some(interrupt.clone()),
            progress: None,
        };
        Self { limits, interrupt, threads: budget.threads }
    }

    /// From now on a first Ctrl-C stops the searches, and a second one the program.
    pub fn interruptible(budget: &Budget) -> Self {
        let resources = Self::quiet(budget);
        // If there can be no handler, Ctrl-C keeps its usual meaning.
        _ = signal_hook::flag::register_conditional_default(SIGINT, resources.interrupt.clone());
        _ = signal_hook::flag::register(SIGINT, resources.interrupt.clone());
        resources
    }

    /// Also shows the searches' progress.
    pub fn new(budget: &Budget, console: &mut Console) -> Self {
        let (mut resources, progress) =
            (Self::interruptible(budget), Arc::new(Progress::default()));
        resources.limits.progress = Some(progress.clone());
        show_progress(console, move || {
            let (states, cost) = (progress.states.load(Relaxed), progress.cost.load(Relaxed));
            format!("searching: {}, up to cost {}", counted(states, "state"), grouped(cost))
        });
        resources
    }

    /// Works on several items at once, and takes the results in order. After Ctrl-C, items that
    /// have not begun are left out.
    pub fn each<'i, T: Sync, R: Send>(
        &self,
        items: &'i [T],
        console: &mut Console,
        work: impl Fn(&'i T) -> R + Sync,
        mut take: impl FnMut(&mut Console, &'i T, R) -> Done,
    ) -> Done {
        let threads = match self.threads {
            _ if items.len() < 2 => 1,
            Some(threads) => threads.get(),
            None => thread::available_parallelism().map_or(1, NonZeroUsize::get),
        };
        in_order(
            items,
            threads,
            |item| (!self.limits.is_interrupted()).then(|| work(item)),
            |item, result| {
                console.met_limit |= result.is_none();
                let taken = result
                    .map_or(Ok(()), |result| take(console, item, result))
                    .and_then(|()| console.flush());
                if taken.is_err() {
                    self.interrupt.store(true, Relaxed);
                }
                taken
            },
        )
    }
}

/// Keeps a line on standard error up to date, if that is a terminal.
pub fn show_progress(console: &mut Console, describe: impl Fn() -> String + Send + 'static) {
    if !std::io::stderr().is_terminal() {
        return;
    }
    let style =
        ProgressStyle::with_template("{msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = console.progress.insert(ProgressBar::no_length().with_style(style)).downgrade();
    thread::spawn(move || {
        thread::sleep(A_MOMENT);
        while let Some(bar) = bar.upgrade().filter(|bar| !bar.is_finished()) {
            bar.set_message(format!("{} ({} s)", describe(), bar.elapsed().as_secs()));
            drop(bar);
            thread::sleep(REFRESH);
        }
    });
}
