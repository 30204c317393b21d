//! The memory of the whole process: how much there is, how much is in use, and where it comes from.

mod allocator;
mod available;
mod huge_pages;
mod monitor;

pub use allocator::Allocator;
pub use available::{address_space, default_memory_limit};
pub use huge_pages::prepare_heap;
pub use monitor::{MemoryMonitor, MemoryPressure};
