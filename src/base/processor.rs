//! What a particular processor offers: wider vectors, and prefetching.
//!
//! This is the only `unsafe` code in the core. The command line's allocator has some too.

/// Runs `work` compiled for 256-bit vectors and newer bit instructions, if this processor has them.
/// Only what is inlined into `work` gains. It runs out of line, so that a hot loop has the
/// registers to itself.
#[inline(always)]
pub fn with_wide_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn wide<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if *IS_WIDE {
            // SAFETY: `IS_WIDE` has detected the features that `wide` needs.
            return unsafe { wide(work) };
        }
    }
    narrow(work)
}

/// Whether this processor has every feature that `with_wide_vectors` compiles for.
#[cfg(target_arch = "x86_64")]
static IS_WIDE: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
});

/// Runs `work` out of line, compiled for any processor.
#[inline(never)]
fn narrow<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts to fetch an item into the cache, so that many misses overlap. The index need not be valid.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch is a hint, which reads nothing and cannot fault at any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast()) }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}
