//! What a state looks like, in no format yet. The terminal, SVG and the page all draw from here.
//!
//! A [`Stage`] is made once for a level: it settles each `look`, and chooses an appearance for all
//! that has none. A [`Scene`] is one state on that stage. A look that reads the state is *live*, and is
//! worked out for each scene, as are gates.
//!
//! | In the level | On the stage |
//! |---|---|
//! | A tile | A [`TileFigure`] |
//! | A piece | A [`PieceFigure`] |
//! | A link | An [`Arrow`] |
//! | A variable or a `def` that gives cells | An [`Overlay`], which marks those cells |
//! | A `def` of two cells | Some [`Joint`]s |
//! | Any other variable or `def`, a map, a piece's variable | A [`Gauge`], which stands under the board |

mod advice;
mod beats;
pub mod box_drawing;
mod edges;
mod gauges;
mod goals;
mod hues;
mod joints;
mod legend;
mod likeness;
mod links;
mod looks;
mod motion;
mod names;
mod observable;
mod overlays;
mod palette;
mod pattern;
mod pieces;
mod scenery;
mod snapshot;
mod stage;
mod symbol_colours;
mod symbols;
mod tile_figure;
mod tiles;

pub use advice::LookAdvice;
pub use beats::{Beat, CarriedTile, MOST_BEATS};
pub use edges::{EdgeFigure, PlacedEdge};
pub use gauges::{Bars, Gauge, GaugeForm, Readout, Stacks};
pub use goals::GoalMark;
pub use hues::hue_name;
pub use joints::Joint;
pub use legend::{LegendLine, Specimen};
pub use links::Arrow;
pub use looks::LookReader;
pub use motion::Travel;
pub use names::{arrow_of, direction_in_words, piece_label, spaced, value_in_words};
pub use overlays::{MarkFigure, Overlay, PlacedMark};
pub use palette::GOAL;
pub use pieces::{PieceFigure, joins};
pub use snapshot::{PlacedPiece, Scene, ShownTile};
pub use stage::Stage;
pub use tile_figure::{Ground, TileFigure};
