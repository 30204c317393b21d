//! States packed into a few words each, and numbered. This storage serves every level.

mod expander;
mod guide;
mod hashed;
mod index;
mod routes;
mod space;
mod whole;

pub use guide::{DEAD, Estimator};
pub use routes::Routes;
pub use space::{Indexing, Packed};
pub use whole::WholeGraph;
