//! The checker that stands between a guess and the search.
//!
//! Other modules may guess facts in any way, from sampled states too. Nothing prunes by one until
//! the checker has proved it by induction: the start has it, and every grounded case keeps it. The
//! checker reads only the grounded task, and shares no code with any guessing.
//!
//! To add a kind of fact, implement `Fact` in a file here, and hand its guesses to
//! `Checker::prove`.

mod apart;
mod count;
mod fact;
mod induction;
#[cfg(test)]
mod tests;
mod within;

pub use apart::{Apart, PieceOnBoard};
pub use count::{ConstantCount, SlotTest};
pub use induction::{Checker, Conjecture};
pub use within::Within;
