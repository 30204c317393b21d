//! What one cell of a board is like.

use super::geometry::Sides;
use super::set::Value;
use super::symbol::Symbol;
use super::turn_list::TurnList;

/// As it is drawn, before any move has turned it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub symbol: Symbol,
    /// A blank among hexagons. It is off the board, and a wall too.
    pub is_gap: bool,
    /// Whether its symbol `holds` something.
    pub holds: bool,
    pub wall: bool,
    pub doors: Sides,
    pub turns: TurnList,
    /// Marked on both cells that share the wall. They never turn.
    pub thin_walls: Sides,
    /// An index into `Board::traits`.
    pub traits: u32,
}

/// The sets of cells that are made of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TileSet {
    /// The cells that carry a tag or attribute.
    Tag(usize),
    /// For `in`, everything off the board is one too.
    Walls,
    /// The domain `cell`.
    Open,
}

/// A tile's tags and attributes, both indexed like `Rules::tags`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits {
    /// True for every attribute that the tile has, too.
    pub tags: Vec<bool>,
    pub attributes: Vec<Option<Value>>,
    /// An attribute that is owed, or whose value could not be worked out.
    pub unfilled: Option<usize>,
}

impl Traits {
    #[inline]
    pub fn has(&self, tag: usize) -> bool {
        self.tags.get(tag) == Some(&true)
    }

    #[inline]
    pub fn attribute(&self, tag: usize) -> Option<&Value> {
        self.attributes.get(tag)?.as_ref()
    }
}
