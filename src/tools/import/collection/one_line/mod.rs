//! Boards that are written one to a line, perhaps among other fields, as databases keep them.
//!
//! Only `--width` chooses this format, since nothing in such a line says where a row ends.

mod reader;
mod suggestion;

pub use reader::read;
pub use suggestion::{advice, suggest_width};
