//! A level's state graph, in the two storages that the search can run on.

pub mod algorithm;
mod packed;
pub mod planes;
mod searched;

pub use packed::{DEAD, Estimator, Indexing, Packed, Routes, WholeGraph};
pub use searched::Searched;
