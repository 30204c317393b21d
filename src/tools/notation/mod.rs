//! Moves as text: by their names, as `solve` prints them, or as one letter each.
//!
//! `report` finds the moves in whatever the user saved. `letter_list` or `move_list` reads them.
//! `letters` says what a letter means in a state, and spells a route in letters.

mod letter_list;
mod letters;
mod move_list;
mod report;

pub use letters::{Letter, in_words, spell};
pub use move_list::{Spelling, Written};
pub use report::{named_level, read_moves};
