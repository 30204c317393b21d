//! Moves as text: by their names, as `solve` prints them, or as one letter each.

mod letters;
mod move_list;

pub use letters::{Letter, in_words, spell};
pub use move_list::{Spelling, Written, compact, named_level, read_moves};
