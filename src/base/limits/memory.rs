//! The memory that searches share.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// One allowance for all the searches that run side by side.
pub struct MemoryPool {
    pub bytes: u64,
    used: AtomicU64,
}

impl MemoryPool {
    pub fn new(bytes: u64) -> Arc<Self> {
        Arc::new(Self { bytes, used: AtomicU64::new(0) })
    }

    /// Changes one search's share. False if all shares together are now too much.
    pub fn exchange(&self, old: u64, new: u64) -> bool {
        let growth = new.wrapping_sub(old);
        self.used.fetch_add(growth, Relaxed).wrapping_add(growth) <= self.bytes
    }
}
