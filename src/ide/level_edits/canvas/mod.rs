//! Drawing a level with a pointer. Each change becomes an edit of the text, which stays the only
//! record. All of it works on a level's draft, so it goes on while the level has errors.

mod brushes;
mod change;
mod coordinates;
mod edges;
mod overlay;
mod paint;
mod redraw;
mod renumber;
mod sample;
#[cfg(test)]
mod tests;

pub use crate::tools::redrawing::is_paintable;
pub use brushes::{Brush, brushes, edge_brushes};
pub use change::{DrawingChange, MOST_CELLS};
pub use overlay::flattened;
pub use redraw::redraw;
pub use sample::sample;
