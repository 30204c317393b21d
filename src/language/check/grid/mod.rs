//! The fourth step: reads the text between a grid's fences into a `Drawing`, whose symbols have no
//! meaning yet.
//!
//! `picture` chooses a reader for each floor: `rows` for a line of text to each row of cells, or
//! `thin_walls` for a picture such as `+--+--+`. `write` goes the other way, for editors and the
//! generator.

mod cells;
mod floor_walls;
mod floors;
mod indentation;
mod picture;
mod posts;
mod ragged;
mod rows;
mod size;
mod staggered;
mod text;
mod thin_walls;
mod write;

pub use cells::{END_OF_FIELD, cut, invisible};
pub use picture::{read, read_over};
pub use posts::is_line_of_walls;
pub use size::too_large;
pub use staggered::not_drawn;
pub use text::{GridText, ReadGrid};
pub use write::{why_unwritable, write, write_picture, write_start_grid};
