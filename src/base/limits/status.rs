//! How the work on a level is getting on, in a form that other threads can read meanwhile.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::stopped::{Limit, Stopped};
use super::timer::Timer;

/// The time that one piece of work has taken, and how far it has got. The work writes it, and a
/// front end reads it to show progress.
#[derive(Default)]
pub struct WorkStatus {
    pub timer: Timer,
    /// When the work started, in nanoseconds of the timer's clock.
    started: AtomicU64,
    /// How many states its latest search has seen.
    pub states: AtomicU64,
    /// The cost up to which that search has found no solution.
    pub cost: AtomicU64,
    /// How many entries of pattern databases have been filled for its bounds.
    pub entries: AtomicU64,
    /// Why its rules run slowly, if they do.
    pub slowness: OnceLock<String>,
    /// The memory limit is met, though perhaps through other work. Any thread may set this.
    pub is_short_of_memory: AtomicBool,
    /// The cheapest route so far, which outlives work that is abandoned.
    known_route: Mutex<Option<Arc<KnownRoute>>>,
}

/// A route that wins, as it is written.
pub struct KnownRoute {
    pub cost: u64,
    pub moves: Vec<String>,
}

impl WorkStatus {
    /// The status of work that starts now.
    pub(super) fn start(timer: Timer) -> Self {
        let status = Self { timer, ..Self::default() };
        status.set_elapsed(Duration::ZERO);
        status
    }

    /// Lets the time run on from `elapsed`.
    pub fn set_elapsed(&self, elapsed: Duration) {
        let started = self.timer.now().saturating_sub(elapsed);
        self.started.store(started.as_nanos() as u64, Relaxed);
    }

    /// Holds the elapsed time at zero until it is set again, as while waiting for the user.
    pub fn pause_clock(&self) {
        self.started.store(u64::MAX, Relaxed);
    }

    pub fn elapsed(&self) -> Duration {
        let started = Duration::from_nanos(self.started.load(Relaxed));
        self.timer.now().saturating_sub(started)
    }

    /// Whether the work has taken longer than its time limit.
    pub fn has_run_out(&self) -> bool {
        self.timer.timeout().is_some_and(|timeout| self.elapsed() > timeout)
    }

    /// Notes why the rules run slowly. Only the first reason is kept.
    pub fn report_slowness(&self, reason: &str) {
        self.slowness.get_or_init(|| reason.to_owned());
    }

    /// Notes a route that is better than any before it.
    pub fn report_route(&self, route: KnownRoute) {
        if let Ok(mut known) = self.known_route.lock() {
            *known = Some(Arc::new(route));
        }
    }

    pub fn known_route(&self) -> Option<Arc<KnownRoute>> {
        self.known_route.lock().ok()?.clone()
    }

    /// What can be said of the work from outside, if a limit ends it now.
    pub fn stopped(&self, limit: Limit) -> Stopped {
        Stopped { limit, ruled_out: None, states: self.states.load(Relaxed) }
    }
}
