//! What a state looks like, in no format yet. The terminal, SVG and the page all draw from here.
//!
//! A `Stage` is made once for a level: it settles each `look`, and chooses for all that has none.
//! A `Scene` is one state on that stage.

pub mod box_drawing;
mod gauges;
mod legend;
mod links;
mod marks;
mod motion;
mod names;
mod palette;
mod pieces;
mod reading;
mod snapshot;
mod stage;
mod symbols;
mod tiles;

pub use gauges::{Bars, Gauge};
pub use legend::{Entry, Sample};
pub use links::Arrow;
pub use marks::Layer;
pub use motion::{Motion, Travel};
pub use names::{arrow_of, direction_in_words, piece_label, spaced, value_in_words};
pub use palette::GOAL;
pub use pieces::{PieceFigure, joins};
pub use snapshot::{Placed, Scene};
pub use stage::Stage;
pub use tiles::{Ground, TileFigure};
