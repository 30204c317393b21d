//! The normal form of a level's rules, which is what every analysis of the compiler reads.
//!
//! It means the same as the rules as they are written, and differs from them in five ways.
//!
//! - It has no calls. Each def and action is inlined where it is used.
//! - An operation on constants is replaced by its result, unless that would be an error.
//! - What can be written as simpler forms is: several names, `around`, `last`, `wall if` and a
//!   `goal pattern`. A `together` says in each step inside it that solids yield.
//! - Each local has a number that no other has. What an analysis knows of locals is therefore one
//!   table, with no scopes or frames.
//! - Each expression and statement has a number, by which a table can refer to it.
//!
//! ```text
//! def twice(x: int) = x + x
//! move grow { n = twice(3) + twice(n / 2) }
//! ```
//!
//! becomes, as the module `print` writes it,
//!
//! ```text
//! move grow()
//!   n = Add(6, with l0 = Divide(n, 2): Add(l0, l0))
//! ```
//!
//! The evaluator never reads this form. It stays on the rules as they are written, so the tests
//! that compare it with compiled rules check this pass too.
#![warn(clippy::wildcard_enum_match_arm)]

mod effects;
mod fold;
mod normalise;
#[cfg(test)]
mod print;
#[cfg(test)]
mod tests;
mod tree;
mod walk;
mod write_back;

pub use effects::{Effects, Resource};
pub use normalise::normalise;
pub use tree::*;
pub use walk::Node;
pub use write_back::write_back;
