//! Guesses facts about a level, and hands each to the checker.
//!
//! A guess may rest on anything, sampled states included, since nothing leaves this module as a
//! fact unless the checker has proved it. A bad guess can only cost time, or a better heuristic.

mod candidates;
mod counts;
mod ranges;
mod solids;

pub use candidates::candidates;
pub use counts::proved_kinds;
pub use ranges::prove_ranges;
pub use solids::{prove_declared_solids, proved_solids};
