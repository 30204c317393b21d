//! The binary's allocator: the system's, with huge pages asked for under large buffers.
//!
//! A search fills memory quickly and probes it at random, so it otherwise spends much of its time
//! on page faults and address translation. `docs/performance.md` has the measurement, and why
//! this is not `mimalloc`.

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;
const PAGE: usize = 4 << 10;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= HUGE_PAGE && !block.is_null() {
        let lead = block.addr() % PAGE;
        // SAFETY: `block` came from `malloc`, and this advice changes no memory's contents. It
        // covers the block's whole mapping, which `realloc` can move only while it is in one piece.
        unsafe {
            let length = lead + libc::malloc_usable_size(block.cast());
            libc::madvise(block.wrapping_sub(lead).cast(), length, libc::MADV_HUGEPAGE);
        }
    }
    block
}

// SAFETY: every call is passed on to `System` unchanged, and so is its result.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// Puts buffers of middling size on huge pages too: a large block is taken from the heap, advised
/// and given back, for them to share.
pub fn prepare_heap() {
    #[cfg(target_env = "gnu")]
    {
        // SAFETY: this only tunes `malloc`, which checks the value.
        let tune =
            |setting, pages: usize| unsafe { libc::mallopt(setting, (pages * HUGE_PAGE) as i32) };
        tune(libc::M_TRIM_THRESHOLD, 16);
        tune(libc::M_MMAP_THRESHOLD, 12);
        std::hint::black_box(Vec::<u8>::with_capacity(10 * HUGE_PAGE));
        tune(libc::M_MMAP_THRESHOLD, 2);
    }
}
