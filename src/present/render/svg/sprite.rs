//! The small drawings of which a picture is made, and their places.

use smallvec::SmallVec;

use super::point::Point;
use crate::language::eval::Face;
use crate::language::model::{BodyId, Cell, Owner, Sides, Value};

/// All that is needed to make one small drawing, which is centred on the origin unless it says
/// otherwise. Overlays and gauges are given by their indexes on the stage.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Art {
    /// What turns with a tile. `ways` are the sides that lead anywhere, if it has a turn list.
    Ground { face: Face, ways: Sides },
    /// What stays upright on a tile. `floors` tells whether there is a floor above, and one below.
    Upright { face: Face, ways: Sides, floors: Sides },
    /// A tile's label, small, over a piece that hides it.
    Badge(Face),
    /// A cell of which a goal demands nothing.
    Unknown,
    /// A piece of this shape: all of it, or just the cell `part` if it can be torn apart.
    Piece { body: BodyId, shape: SmallVec<[Cell; 1]>, part: Option<usize> },
    /// The pointer that shows a piece's heading.
    Nose(BodyId),
    /// A piece, small, over another that hides it.
    Covered(BodyId),
    /// One cell of the outline of a piece that the goal wants.
    Landmark { wanted: Owner, joins: Sides },
    /// One cell of an overlay. `joins` are the sides on which it merges with a neighbour.
    Mark { overlay: usize, joins: Sides },
    /// One cell of an overlay, with the line to its next cell.
    Stroke { overlay: usize, to: Point },
    /// A gauge with its value in words.
    Plate { gauge: usize, value: Value },
    /// One bar of a gauge. Its foot is on the origin.
    Bar { gauge: usize, place: usize, height: i64 },
    /// All links, in their own places.
    Links,
    /// All thin walls, joined edges and names of floors, in their own places.
    Lines,
    /// All that stands round the bars, in its own place.
    BarFrames,
}

/// A small drawing at a place.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sprite {
    /// Within a track, the sprites of two states that have one key are one thing, which moves.
    pub key: usize,
    pub art: Art,
    pub at: Point,
    /// How far it is turned, in degrees clockwise.
    pub angle: i64,
}

impl Sprite {
    pub fn new(key: usize, art: Art, at: Point) -> Self {
        Self { key, art, at, angle: 0 }
    }
}
