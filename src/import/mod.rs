//! Other people's formats to levels, with diagnostics that point into their text.

pub mod cf676d;
mod examples;
mod grids;
mod judge_rules;
mod scanner;
pub mod uva816;

pub use examples::{EXAMPLES, Example, example};
pub use grids::read_grids;
