//! What a state looks like, in no format yet. The terminal, SVG and the page all draw from here.
//!
//! A [`Stage`] is made once for a level: it settles each `look`, and chooses an appearance for all
//! that has none. A [`Scene`] is one state on that stage.
//!
//! | In the level | On the stage |
//! |---|---|
//! | A tile | A [`TileFigure`] |
//! | A piece | A [`PieceFigure`] |
//! | A link | An [`Arrow`] |
//! | A variable or a `def` that gives cells | An [`Overlay`], which marks those cells |
//! | Any other variable or `def` | A [`Gauge`], which stands under the board |

pub mod box_drawing;
mod gauges;
mod goals;
mod legend;
mod links;
mod motion;
mod names;
mod observable;
mod overlays;
mod palette;
mod pieces;
mod snapshot;
mod stage;
mod symbols;
mod tiles;

pub use gauges::{Bars, Gauge};
pub use goals::GoalMark;
pub use legend::{LegendLine, Specimen};
pub use links::Arrow;
pub use motion::{PlayedMove, Travel};
pub use names::{arrow_of, direction_in_words, piece_label, spaced, value_in_words};
pub use overlays::Overlay;
pub use palette::GOAL;
pub use pieces::{PieceFigure, joins};
pub use snapshot::{PlacedPiece, Scene};
pub use stage::Stage;
pub use tiles::{Ground, TileFigure};
