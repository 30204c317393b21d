//! What Ctrl-C does. Whichever it is, the exit code is 3.
//!
//! If the system allows no handler, Ctrl-C keeps its usual meaning, so those errors are ignored.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::SIGINT;
use signal_hook::{SigId, flag, low_level};

/// The exit code for Ctrl-C, and for a limit.
pub const STOPPED: u8 = 3;

static WAS_PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The signal's actions that end the process.
static EXIT_ACTIONS: Mutex<Vec<SigId>> = Mutex::new(Vec::new());

/// Which Ctrl-C, from now on, ends the process at once.
#[derive(PartialEq, Eq)]
enum ExitPolicy {
    AtFirst,
    AtSecond,
    Never,
}

/// Until a command has work to report on, Ctrl-C ends it at once.
pub fn listen() {
    _ = flag::register(SIGINT, WAS_PRESSED.clone());
    set_policy(ExitPolicy::AtFirst);
}

/// From now on a first Ctrl-C only raises `interrupt`, and a second one ends the process.
pub fn raise_first(interrupt: &Arc<AtomicBool>) {
    _ = flag::register(SIGINT, interrupt.clone());
    set_policy(ExitPolicy::AtSecond);
}

/// However often Ctrl-C is pressed during `work`, it only raises the interrupt.
pub fn without_exit<T>(work: impl FnOnce() -> T) -> T {
    set_policy(ExitPolicy::Never);
    let done = work();
    set_policy(if was_pressed() { ExitPolicy::AtFirst } else { ExitPolicy::AtSecond });
    done
}

pub fn was_pressed() -> bool {
    WAS_PRESSED.load(SeqCst)
}

fn set_policy(policy: ExitPolicy) {
    let mut actions = EXIT_ACTIONS.lock().unwrap_or_else(PoisonError::into_inner);
    for action in actions.drain(..) {
        low_level::unregister(action);
    }
    if policy == ExitPolicy::Never {
        return;
    }
    // Actions run in the order of their registration, so one press arms the exit for the next.
    let is_armed = Arc::new(AtomicBool::new(policy == ExitPolicy::AtFirst));
    actions.extend(flag::register_conditional_shutdown(SIGINT, STOPPED.into(), is_armed.clone()));
    actions.extend(flag::register(SIGINT, is_armed));
}
