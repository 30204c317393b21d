//! Whole moves: each choice of a move's parameters becomes one operator of the task.

mod operators;
mod sparse;

pub use operators::MoveTranslator;
