//! The small drawings of which a picture is made, and their places.

use smallvec::SmallVec;

use super::plan::Point;
use crate::language::eval::Face;
use crate::language::model::{BodyId, Cell, Owner, Sides, Value};

/// Each is centred on the origin, unless it says otherwise.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Art {
    /// What turns with a tile; and the sides that lead anywhere, if it has signs.
    Ground(Face, Sides),
    /// What stays upright on a tile; with those sides, and the ways that have a floor beyond.
    Emblem(Face, Sides, Sides),
    /// A tile's label, small, over a piece that hides it.
    Badge(Face),
    /// A cell of which a goal demands nothing.
    Unknown,
    /// A piece of this shape: all of it, or one cell of one that can be torn apart.
    Piece(BodyId, SmallVec<[Cell; 1]>, Option<usize>),
    Nose(BodyId),
    /// A piece that another hides.
    Covered(BodyId),
    Landmark(Owner, Sides),
    /// One cell of a layer, and the sides on which it has a neighbour.
    Mark(usize, Sides),
    /// A layer's line from this cell to the next.
    Stroke(usize, Point),
    /// A gauge with its value.
    Plate(usize, Value),
    /// One bar of a gauge, by its place and its height. Its foot is on the origin.
    Bar(usize, usize, i64),
    /// These have their own places in the picture.
    Links,
    Lines,
    BarFrames,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sprite {
    /// Within a track, the sprites of two states that have one key are one thing, which moves.
    pub key: usize,
    pub art: Art,
    pub at: Point,
    /// In degrees, clockwise.
    pub angle: i64,
}

impl Sprite {
    pub fn new(key: usize, art: Art, at: Point) -> Self {
        Self { key, art, at, angle: 0 }
    }
}
