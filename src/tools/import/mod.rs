//! Other people's formats to levels, with diagnostics that point into their text.

pub mod cf676d;
mod collection;
mod examples;
mod judge_rules;
pub mod run_length;
mod scanner;
pub mod uva816;

pub use collection::{CollectionFile, read_collection};
pub use examples::{EXAMPLES, Example, example};
