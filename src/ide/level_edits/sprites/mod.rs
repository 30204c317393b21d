//! Drawing the sprite of a tile or a piece. `sitters` lists what can have one, and `write` puts a
//! picture into the text.

mod sitters;
#[cfg(test)]
mod tests;
mod write;

pub use sitters::{WrittenSprite, sitters};
pub use write::resprite;
