//! Scenes as SVG: a sheet for print, a strip of steps, an animation, and the parts of a page.
//!
//! `sprites` takes a scene apart into small drawings and their places, and `atlas` holds each
//! drawing once. Every kind of picture is an arrangement of those.

mod animation;
mod art;
mod atlas;
mod bodies;
mod canvas;
mod gauges;
mod lanes;
mod legend;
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

pub use animation::animation;
pub use art::{Art, Sprite};
pub use atlas::Atlas;
pub use canvas::escaped;
pub use legend::icon;
pub use panel::{Heading, Panel, picture};
pub use plan::{CELL, Point, bearing};
pub use sheet::sheet;
pub use sprites::Painter;
pub use steps::steps;
pub use ways::{Way, way};

/// A larger board makes a file that no viewer opens.
pub const MOST_CELLS: usize = 1 << 20;
