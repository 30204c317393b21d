//! States packed into a few words each, and numbered. This storage serves every level.
//!
//! `space` is what the search sees. It has `expander` find the successors of a batch, `index` number
//! them, and `reweight` apply a bound to their costs. `routes` turns the result back into moves.
//! Under a symmetry, `merge` gives many states one number.

mod expander;
mod index;
mod merge;
mod pages;
mod reweight;
mod routes;
mod single;
mod space;
mod table;
mod whole;

pub use merge::{Canonicaliser, MergeFailure};
pub use reweight::Estimator;
pub use routes::{EdgeMove, Routes};
pub use space::{DenserIndex, Indexing, Packed};
pub use table::{hash, zeros};
pub use whole::WholeGraph;
