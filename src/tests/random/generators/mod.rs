//! Generators of random programs. The same seed always gives the same text.
//!
//! The tests have floors on how much their seeds reach, so a change to the order in which a
//! generator draws its numbers changes every program, and may move a test across its floor.

mod choice;
pub mod features;
mod grammar;
mod keyed_and_gated;
pub mod late_rules;
pub mod planted;
mod random_boards;
pub mod random_rules;
pub mod shapes;
pub mod symmetric_rules;
