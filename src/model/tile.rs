//! What one cell of a board is like.

use super::geometry::Sides;
use super::set::Value;
use super::symbol::Symbol;
use super::turn_list::TurnList;

/// As it is drawn, before any move has turned it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub symbol: Symbol,
    pub wall: bool,
    pub doors: Sides,
    pub turns: TurnList,
    /// Marked on both cells that share the wall. They never turn.
    pub thin_walls: Sides,
    /// An index into `Board::traits`.
    pub traits: u32,
}

/// A tile's tags and attributes, both indexed like `Rules::tags`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits {
    /// True for every attribute that the tile has, too.
    pub tags: Vec<bool>,
    pub attributes: Vec<Option<Value>>,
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
