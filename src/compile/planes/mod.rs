//! Compiles the rules of one piece to *bit planes*: sets of cells, a bit for each.
//!
//! A state is the piece's cell and a *mode*, which is everything else. In each mode, the moves fall
//! into a few *cases*, each of which shifts the piece by one offset from some set of cells.
//!
//! There is no second evaluator. `relative` proves that the rules only look near the piece. Then
//! `partition` runs the plain evaluator on one cell, and every cell where it would have seen the
//! same tiles behaves alike.
#![warn(clippy::wildcard_enum_match_arm)]

mod blocks;
mod budget;
mod comparison;
mod derive;
mod goal;
mod partition;
mod relative;
mod rules;
mod selector;
#[cfg(test)]
mod tests;

pub use blocks::Blocks;
pub use derive::derive;
pub use rules::{Case, Mode, PlaneRules};
