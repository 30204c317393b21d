//! Drawing a level with a pointer. Each change becomes an edit of the text, which stays the only
//! record. All of it works on a level's draft, so it goes on while the level has errors.

mod brushes;
mod change;
mod coordinates;
mod edges;
mod grounds;
mod overlay;
mod paint;
mod redraw;
mod renumber;
mod resize;
mod sample;
#[cfg(test)]
mod tests;

pub use brushes::{Brush, brushes, edge_brushes, is_paintable};
pub use change::{DrawingChange, MOST_CELLS};
pub use overlay::flattened;
pub use redraw::redraw;
pub use sample::sample;
