//! What the readers of several formats share.
//!
//! Every reader asks the [`Alphabet`] what a cell can be, and writes to a [`Transcript`]. Formats
//! that have titles between their boards use `lines`, `measure`, `names` and `strays`. Those that
//! give each cell a field of its own use `fields` and `labels`.

mod alphabet;
pub mod fields;
pub mod labels;
pub mod lines;
pub mod measure;
pub mod names;
pub mod strays;
mod transcript;

pub use alphabet::{Alphabet, GridSize, numbers_of};
pub use lines::{LineKind, TextLine};
pub use measure::Measure;
pub use transcript::{Transcript, WrittenBoard, with_unknown_symbol};
