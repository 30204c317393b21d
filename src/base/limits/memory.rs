//! The memory that searches share.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// One allowance for all the searches that run side by side.
pub struct MemoryPool {
    /// The size of the allowance.
    pub bytes: u64,
    /// The sum of the shares that the searches have declared.
    used: AtomicU64,
}

impl MemoryPool {
    pub fn new(bytes: u64) -> Arc<Self> {
        Arc::new(Self { bytes, used: AtomicU64::new(0) })
    }

    /// Changes one search's share from `old` to `new`. Returns whether all shares together still fit.
    pub fn exchange(&self, old: u64, new: u64) -> bool {
        // With wrapping arithmetic, one atomic addition serves a share that shrinks too.
        let growth = new.wrapping_sub(old);
        let used_before = self.used.fetch_add(growth, Relaxed);
        used_before.wrapping_add(growth) <= self.bytes
    }
}
