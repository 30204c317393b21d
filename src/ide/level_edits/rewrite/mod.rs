//! Changes a level in its author's own text. Whatever need not change stays as it was written:
//! comments, order, indentation and the style of a picture.

mod at_lines;
mod design;
mod grid;
mod layers;
mod revision;
mod rows;
mod signs;
#[cfg(test)]
mod tests;
mod walls;

pub use at_lines::{CellChange, reassign};
pub use design::replacements;
pub use grid::{hex_margin, with_drawings, with_goal};
pub use layers::GridLayers;
pub use revision::{Revision, Section};
