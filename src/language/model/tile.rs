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

/// A tile's tags and attributes. A file may name thousands, so a tile lists only its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits {
    /// Ascending by the index in `Rules::tags`. An attribute is a tag with a value.
    entries: Vec<(usize, Option<Value>)>,
    /// An attribute that is owed, or whose value could not be worked out.
    pub unfilled: Option<usize>,
}

impl Traits {
    /// A tag may be given several times, but with one value at most.
    pub fn new(mut entries: Vec<(usize, Option<Value>)>, unfilled: Option<usize>) -> Self {
        entries.sort_by_key(|(tag, value)| (*tag, value.is_none()));
        entries.dedup_by_key(|(tag, _)| *tag);
        Self { entries, unfilled }
    }

    #[inline]
    fn place_of(&self, tag: usize) -> Option<usize> {
        self.entries.binary_search_by_key(&tag, |(own, _)| *own).ok()
    }

    /// True for an attribute that the tile has, too.
    #[inline]
    pub fn has(&self, tag: usize) -> bool {
        self.place_of(tag).is_some()
    }

    #[inline]
    pub fn attribute(&self, tag: usize) -> Option<&Value> {
        self.entries[self.place_of(tag)?].1.as_ref()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// All that it `has`, ascending.
    pub fn tags(&self) -> impl Iterator<Item = usize> {
        self.entries.iter().map(|(tag, _)| *tag)
    }

    /// Those of its attributes, in the order of their tags.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().filter_map(|(_, value)| value.as_ref())
    }
}
