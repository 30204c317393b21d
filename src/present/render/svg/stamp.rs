//! The small drawings of which a picture is made, and their places.

use std::sync::Arc;

use smallvec::SmallVec;

use super::point::{Point, Size};
use crate::language::model::{Cell, Colour, Dir, Owner, Sides};
use crate::present::scene::{Arrow, EdgeFigure, MarkFigure, PieceFigure, ShownTile};

/// All that is needed to make one small drawing, which is centred on the origin unless it says
/// otherwise. Overlays and gauges are given by their indexes on the stage.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Art {
    /// What turns with a tile. `ways` are the sides that lead anywhere, if it has a turn list.
    Ground { tile: ShownTile, ways: Sides },
    /// What stays upright on a tile. `floors` tells whether there is a floor above, and one below.
    Upright { tile: ShownTile, ways: Sides, floors: Sides },
    /// A tile's label, small, over a piece that hides it.
    Badge(ShownTile),
    /// A cell of which a goal demands nothing.
    Unknown,
    /// A piece of this shape: all of it, or just the cell `part` if it can be torn apart.
    Piece {
        figure: Arc<PieceFigure>,
        shape: SmallVec<[Cell; 1]>,
        part: Option<usize>,
        is_in_a_pile: bool,
    },
    /// The pointer that shows a piece's heading.
    Nose(Arc<PieceFigure>),
    /// A piece, small, over another that hides it.
    Covered(Arc<PieceFigure>),
    /// The sides by which a piece may leave a cell whose sign it hides.
    Exits(Sides),
    /// One cell of the outline of a piece that the goal wants. It keeps behind a tile's sprite.
    Landmark { wanted: Owner, joins: Sides, is_behind: bool },
    /// One cell of an overlay. `joins` are the sides on which it merges with a neighbour.
    Mark { overlay: usize, figure: Arc<MarkFigure>, joins: Sides },
    /// One cell of an overlay, with the line to its next cell.
    Stroke { overlay: usize, figure: Arc<MarkFigure>, to: Point },
    /// The half of a joint that lies in one cell; or just its end, over a piece that would hide it.
    Joint { jointing: usize, side: Dir, colour: Colour, is_over_piece: bool },
    /// One side of a cell, where a thin wall opens.
    Edge { side: Dir, figure: EdgeFigure },
    /// A gauge with its value in words.
    Plate { gauge: usize, lines: Vec<String>, colour: Option<Colour> },
    /// One bar of a gauge. Its foot is on the origin.
    Bar { gauge: usize, place: usize, height: i64, colour: Colour },
    /// The peg of one stack. Its foot is on the origin, and `discs` are only told in words.
    Peg { gauge: usize, place: usize, discs: Vec<i64> },
    /// One disc of a stack.
    Disc { number: i64, size: Size, colour: Colour },
    /// One link whose look may change, in its own place.
    Link(Arc<Arrow>),
    /// All links, in their own places.
    Links,
    /// All thin walls, in their own places.
    ThinWalls,
    /// All joined edges and names of floors, in their own places.
    FloorFrames,
    /// All that stands round the bars, in its own place.
    BarFrames,
}

/// A small drawing at a place.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stamp {
    /// Within a track, the stamps of two states that have one key are one thing, which moves.
    pub key: usize,
    pub art: Art,
    pub at: Point,
    /// How far it is turned, in degrees clockwise.
    pub angle: i64,
}

impl Stamp {
    pub fn new(key: usize, art: Art, at: Point) -> Self {
        Self { key, art, at, angle: 0 }
    }
}
