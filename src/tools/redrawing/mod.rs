//! What the editor's canvas and the generator both need to know, to give a level another drawing.

mod backdrop;
mod grounds;
mod resize;
mod symbols;

pub use backdrop::{Backdrop, holds, is_solid};
pub use grounds::{Grounds, is_usual_floor};
pub use resize::{CellRenumbering, LineShift, Resizing};
pub use symbols::{MOST_NAMED, drawable_symbols, is_paintable, is_paintable_like};
