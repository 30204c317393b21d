//! Builds the tree from what the grammar matched.
//!
//! `reader` holds the state of the walk, `list` drives it from item to item, and `recovery` steps
//! over what the grammar refused. Each of the other files builds one kind of node.

mod binder;
mod declaration;
mod expectation;
mod expression;
mod list;
mod picture;
mod property;
mod reader;
mod recovery;
mod statement;
mod variable;

pub use reader::Reader;
