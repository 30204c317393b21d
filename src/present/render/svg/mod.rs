//! Scenes as SVG: a sheet for print, a strip of steps, an animation, and the parts of a page.
//!
//! `sprites` takes a scene apart into small drawings and their places, and `atlas` holds each
//! drawing once. Every kind of picture is an arrangement of those.

mod animation;
mod art;
mod atlas;
mod bodies;
mod canvas;
pub mod draft;
mod gauges;
mod lanes;
mod legend;
mod level;
mod lines;
mod marks;
mod panel;
mod plan;
mod route;
mod sheet;
mod signs;
mod sprites;
mod steps;
mod tiles;
mod ways;

pub use art::{Art, Sprite};
pub use atlas::Atlas;
pub use canvas::escaped;
pub use legend::icon;
pub use level::{MOST_CELLS_IN_STEPS, MOST_STEPS, Manner, is_too_long, level, too_large};
pub use panel::{Panel, picture};
pub use plan::{CELL, Plan, Point, bearing};
pub use sprites::Painter;
pub use ways::{Way, way};
