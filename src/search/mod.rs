//! The search, and the storages of a level's state graph that it can run on.
//!
//! `algorithm` knows nothing of puzzles. `packed` serves every level, and `planes` is faster for
//! one piece on a large board. `recalled` keeps what it learns of one small level for the next.

pub mod algorithm;
mod packed;
pub mod planes;
pub mod recalled;
mod searched;

pub use algorithm::DEAD;
pub use packed::{
    Canonicaliser, DenserIndex, EdgeMove, Estimator, Indexing, MergeFailure, Packed, Routes,
    WholeGraph, hash, zeros,
};
pub use searched::Searched;
