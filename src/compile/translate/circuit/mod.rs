//! The circuit builder, which every other part of the translation builds with. It knows numbers
//! and flags, and nothing of boards or rules.

mod budget;
mod builder;
mod cache;
mod graph;
#[cfg(test)]
mod tests;

pub use budget::{Reachable, Unreachable};
pub use builder::{Circuit, TermType};
pub use cache::new_cache;
