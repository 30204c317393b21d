//! Other people's formats to levels, with diagnostics that point into their text.
//!
//! `collection` reads boards for the user's own rules. `cf676d` and `uva816` read the inputs of two
//! judges, whose rules are among the bundled `examples`.

pub mod cf676d;
mod collection;
mod examples;
mod gallery;
mod judge_rules;
pub mod run_length;
mod scanner;
mod signs;
pub mod uva816;

pub use collection::{CollectionFile, has_boards_ending, has_sokoban_ending, read_collection};
pub use examples::{BundledFiles, example, nearest_example, used_example, used_name};
pub use gallery::{EXAMPLES, Example};
