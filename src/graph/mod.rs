//! A level's state graph, in the two storages that the search can run on.

pub mod kernel;
mod packed;
pub mod planes;
mod processor;
mod searched;

pub use packed::{Compiled, Expander, Packed, Routes, WholeGraph};
pub use processor::with_wide_vectors;
pub use searched::Searched;
