//! Edits of a file's list of levels: one is added, copied, renamed, moved or deleted.
//!
//! `arrange` makes each of them. It first has `enclose` give a block to a file that is one level. A
//! new level is written by `fresh`, which has `clearing` empty the board of another, or else takes
//! what `seed` makes of the rules alone.

mod arrange;
mod clearing;
mod enclose;
mod fresh;
mod names;
mod seed;
#[cfg(test)]
mod tests;

pub use arrange::{ListChange, arrange};
pub use names::take_name;
