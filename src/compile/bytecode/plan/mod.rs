//! Finds the work that need be done only once, or not at all. It reads the normal form, and knows
//! nothing of instructions.
//!
//! | File | Question |
//! |---|---|
//! | `outlook` | May an expression refuse the move, have an error, or take long? |
//! | `conjunct` | Which tests make up a condition? |
//! | `guards` | Which of a move's tests can be made before all its parameters are chosen? |
//! | `shortcut` | Can a loop go through fewer members than its domain has? |
//! | `fingerprint` | Do two expressions have the same value, so that they can share a memo? |
//! | `gathering` | Do some loops only gather a set? |
//! | `walls` | Can a local hold what is off the board? |

mod conjunct;
mod fingerprint;
mod gathering;
mod guards;
mod outlook;
mod shortcut;
mod walls;

pub use conjunct::{Conjunct, conjuncts, locals_in};
pub use fingerprint::{Fingerprint, Keyed};
pub use gathering::Gathering;
pub use guards::{EarlyStep, MovePlan, has_few_choices};
pub use outlook::{Assessor, Extent};
pub use shortcut::{Shortcut, find_shortcut};
pub use walls::has_walls_as_value;
