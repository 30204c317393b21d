//! A level as tokens on places. A token may be a piece, a variable, a member of a set, a symbol
//! that moves about the board, or a gap between pieces: tables treat them all alike.

mod counts;
mod derive;
mod gaps;
mod hazards;
mod kind;
mod kinds;
mod roles;
mod sketch;
mod solids;

pub use derive::derive;
pub use kind::{Place, Source};
pub use sketch::{MOST_TOKENS, Rule, Shift, Sketch, merged};
