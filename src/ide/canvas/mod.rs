//! Drawing a level with a pointer. Each change becomes an edit of the text, which stays the only
//! record. All of it works on a level's draft, so it goes on while the level has errors.

mod brushes;
mod change;
mod resize;
mod rewrite;
mod sample;
#[cfg(test)]
mod tests;

pub use brushes::{Brush, brushes, is_paintable};
pub use change::{Change, MOST_CELLS};
pub use rewrite::redraw;
pub use sample::sample;
