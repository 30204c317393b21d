//! The binary's allocator: the system's, except that running out is a limit and not a crash.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::huge_pages;
use crate::front::cli::ending::exit_between_writes;

/// Long enough for the main thread to notice, and to say which work was stopped.
const TIME_TO_REPORT: Duration = Duration::from_millis(500);

/// A smaller block is not worth a look at the process's memory.
const LARGE: usize = 1 << 20;

/// Whether some memory has been refused.
pub static IS_EXHAUSTED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// A large block that would take the process past this stops the thread for good. The main
    /// thread would notice by itself, but only once the system lets it run.
    pub static CEILING: Cell<Option<u64>> = const { Cell::new(None) };
}

/// The resident memory of the process, in bytes.
pub fn memory_in_use() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// Never returns if a block of this size would take the process past the thread's `CEILING`.
/// `filled` is how much of the block is likely to be written at once.
#[inline]
fn heed_ceiling(size: usize, filled: usize) {
    if size >= LARGE
        && let Some(ceiling) = CEILING.get()
        && memory_in_use() + filled as u64 > ceiling
    {
        // The main thread sees the flag, reports the limit and ends the process.
        IS_EXHAUSTED.store(true, Relaxed);
        loop {
            std::thread::sleep(TIME_TO_REPORT);
        }
    }
}

/// The global allocator of the `maze` command. It is public only for the binary's sake.
#[doc(hidden)]
pub struct Allocator;

/// Passes on a block that the system has returned, or ends the process if it has refused.
#[inline]
fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        give_up();
    }
    // SAFETY: `System` has just returned this block, of this size.
    unsafe { huge_pages::advise(block, size) };
    block
}

/// Ends the process, unless the main thread does so first with a better message. Allocates nothing.
#[cold]
fn give_up() -> ! {
    IS_EXHAUSTED.store(true, Relaxed);
    std::thread::sleep(TIME_TO_REPORT);
    _ = std::io::stderr()
        .write_all(b"stopped at the memory limit: the system has no more to give\n");
    exit_between_writes()
}

// SAFETY: every call is passed on to `System` unchanged, and so is any block that it returns.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        heed_ceiling(layout.size(), layout.size());
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        heed_ceiling(layout.size(), 0);
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        heed_ceiling(size, 0);
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
