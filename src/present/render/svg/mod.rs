//! Scenes as SVG: a sheet for print, a strip of steps, an animation, and the parts of a page.
//!
//! `painter` takes a scene apart into *stamps*, each a small drawing with a place, and `atlas`
//! holds each drawing once. Every kind of picture is an arrangement of those.
//!
//! Lengths are in the picture's own units, in which a cell is [`CELL`] wide. The numbers inside
//! markup are part of the artwork, and only its looks depend on them.

mod animation;
mod atlas;
mod canvas;
mod colour_tags;
mod curve;
pub mod draft;
mod figure;
mod gauge_layout;
mod gauges;
mod geometry;
mod keyframes;
mod legend;
mod level;
mod lines;
mod overlays;
mod painter;
mod panel;
mod pieces;
mod places;
mod point;
mod printed;
mod series;
mod sheet;
mod side_tracks;
mod signs;
mod sprites;
mod stacks;
mod stages;
mod stamp;
mod steps;
mod strip;
mod tiles;
mod tubes;
mod ways;

pub use atlas::{Atlas, AtlasEntry};
pub use canvas::escaped;
pub use figure::SvgFigure;
pub use geometry::{BoardGeometry, CELL, bearing};
pub use legend::icon;
pub use level::{MOST_CELLS_IN_STEPS, MOST_STEPS, Manner, is_too_long, level, too_large};
pub use painter::Painter;
pub use panel::picture;
pub use point::{Point, Rectangle, Size};
pub use printed::{LegendEntry, PrintedLevel, printed};
pub use sprites::SpriteDefinitions;
pub use stages::{AnswerStage, DrawnAnswer};
pub use stamp::{Art, Stamp};
pub use ways::{Way, way};
