//! Drawing a level with a pointer. Each change becomes an edit of the text, which stays the only
//! record. All of it works on a level's draft, so it goes on while the level has errors.
//!
//! `toolbox` lists what a level can be drawn with, and `stroke` uses one of those tools: on its
//! pictures by `redraw`, or on what its `lines` give.

mod change;
mod coordinates;
mod edges;
mod goal;
mod lines;
mod overlay;
mod paint;
mod places;
mod redraw;
mod redrawing;
mod sample;
mod series;
mod sheet;
mod stroke;
#[cfg(test)]
mod tests;
mod things;
mod tool;
mod toolbox;

pub use change::{DrawingChange, MOST_CELLS};
pub use goal::GoalDrawing;
pub use lines::{AdjustableNumber, level_numbers};
pub use overlay::flattened;
pub use redrawing::Redrawn;
pub use sample::sample;
pub use sheet::LevelSheet;
pub use stroke::{DrawingTarget, PointerStroke};
pub use tool::{DrawGesture, Tool, ToolChoice, Toolset};
pub use toolbox::toolbox;
