//! States packed into a few words each, and numbered. This storage serves every level.

mod expander;
mod index;
mod routes;
mod space;
mod whole;

pub use expander::{Compiled, Expander};
pub use routes::Routes;
pub use space::Packed;
pub use whole::WholeGraph;
