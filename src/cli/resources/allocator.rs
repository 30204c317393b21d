//! The binary's allocator: the system's, except that running out is a limit and not a crash.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::huge_pages;

/// Long enough for the main thread to notice, and to say which work was stopped.
const TIME_TO_REPORT: Duration = Duration::from_millis(500);

/// Whether the system has refused some memory.
pub static IS_EXHAUSTED: AtomicBool = AtomicBool::new(false);

/// It is public only for the binary's sake.
#[doc(hidden)]
pub struct Allocator;

#[inline]
fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        give_up();
    }
    // SAFETY: `System` has just returned this block, of this size.
    unsafe { huge_pages::advise(block, size) };
    block
}

/// Allocates nothing.
#[cold]
fn give_up() -> ! {
    IS_EXHAUSTED.store(true, Relaxed);
    std::thread::sleep(TIME_TO_REPORT);
    _ = std::io::stderr()
        .write_all(b"stopped at the memory limit: the system has no more to give\n");
    signal_hook::low_level::exit(3)
}

// SAFETY: every call is passed on to `System` unchanged, and so is any block that it returns.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
