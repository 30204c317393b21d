//! The ways in which the process ends before its command has: Ctrl-C, other signals, and memory
//! that the system refuses. None of them may come in the middle of writing a file.

pub mod ctrl_c;
mod mask;

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

pub use ctrl_c::STOPPED;
pub use mask::BlockedSignals;

/// A lock that is held to write a file, and to exit. The allocator needs it, so it is no `Mutex`,
/// which allocates on some systems.
static IS_LOCKED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// The writer itself may run out of memory, and must not then wait for its own lock.
    static HOLDS_LOCK: Cell<bool> = const { Cell::new(false) };
}

/// Runs `write` to its end, on the main thread. A signal that comes meanwhile takes effect afterwards.
pub fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    let _blocked = BlockedSignals::new();
    ctrl_c::without_exit(|| {
        lock();
        let written = write();
        HOLDS_LOCK.set(false);
        IS_LOCKED.store(false, SeqCst);
        written
    })
}

/// Ends the process, once no other thread is writing a file. Allocates nothing.
pub fn exit_between_writes() -> ! {
    lock();
    signal_hook::low_level::exit(STOPPED.into())
}

fn lock() {
    // Nobody waits here but in a process that is about to end, so the pause hardly matters.
    const PAUSE: Duration = Duration::from_millis(1);
    while !HOLDS_LOCK.get() && IS_LOCKED.swap(true, SeqCst) {
        std::thread::sleep(PAUSE);
    }
    HOLDS_LOCK.set(true);
}
