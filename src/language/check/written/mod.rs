//! Moves as text, in the form in which `solve` prints them.
//!
//! `list` cuts a text into moves, for `expect` lines and for `verify` alike. `signature` holds those
//! of `expect` lines against the moves that the level declares.

mod list;
mod signature;

pub use list::{WrittenMove, compact, is_separator, span_within, written_moves};
pub use signature::{check_expected, no_such_move};
