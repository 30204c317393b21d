//! Asks Linux for huge pages under large buffers. Elsewhere this does nothing.
//!
//! A search fills memory quickly and probes it at random, so it otherwise spends much of its time
//! on page faults and address translation. `docs/performance.md` has the measurement, and why
//! this is not `mimalloc`.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_variables))]

const HUGE_PAGE: usize = 2 << 20;
const PAGE: usize = 4 << 10;

/// Asks for huge pages under a block, if it is large enough to fill one.
///
/// # Safety
///
/// `block` must have come from `malloc`.
#[inline]
pub unsafe fn advise(block: *mut u8, size: usize) {
    #[cfg(target_os = "linux")]
    if size >= HUGE_PAGE {
        let lead = block.addr() % PAGE;
        // SAFETY: this advice changes no memory's contents. It covers the block's whole mapping,
        // which `realloc` can move only while it is in one piece.
        unsafe {
            let length = lead + libc::malloc_usable_size(block.cast());
            libc::madvise(block.wrapping_sub(lead).cast(), length, libc::MADV_HUGEPAGE);
        }
    }
}

/// Puts this thread's buffers of middling size on huge pages too: a large block is taken from its
/// heap, advised and given back, for them to share.
///
/// Such a heap keeps what is freed, which would crowd out other threads if each has little `room`.
pub fn prepare_heap(room: u64) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        /// How much free memory a heap keeps before it gives some back.
        const KEPT: usize = 16 * HUGE_PAGE;
        // SAFETY: this only tunes `malloc`, which checks the value.
        let tune = |setting, bytes: usize| unsafe { libc::mallopt(setting, bytes as i32) };
        if room < 8 * KEPT as u64 {
            // All but small blocks are then mapped apart, and go back to the system when freed.
            tune(libc::M_MMAP_THRESHOLD, 32 * PAGE);
            return;
        }
        tune(libc::M_TRIM_THRESHOLD, KEPT);
        // For the moment, even the large block below must come from the heap.
        tune(libc::M_MMAP_THRESHOLD, 12 * HUGE_PAGE);
        // The heap's first stretch already has small pages, so it is passed over.
        std::mem::forget(std::hint::black_box(Vec::<u8>::with_capacity(HUGE_PAGE - 32 * PAGE)));
        std::hint::black_box(Vec::<u8>::with_capacity(10 * HUGE_PAGE));
        // From here on, a block that is large enough for huge pages of its own is mapped apart.
        tune(libc::M_MMAP_THRESHOLD, 2 * HUGE_PAGE);
    }
}

/// Gives the system the free pages within all heaps.
pub fn trim_heaps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this touches only memory that is not allocated.
    unsafe {
        libc::malloc_trim(0);
    }
}
