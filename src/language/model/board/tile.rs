//! What one cell of a board is like.

use super::gate::Gate;
use crate::language::model::geometry::{Sides, TurnList};
use crate::language::model::value::{Symbol, Value};

/// The properties of a cell as it is drawn, before any move has turned it. Many cells share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub symbol: Symbol,
    /// Whether it is a blank among hexagons, which is off the board, and a wall too.
    pub is_gap: bool,
    /// Whether its symbol `holds` something.
    pub holds: bool,
    pub wall: bool,
    /// The sides by which a piece may enter or leave.
    pub doors: Sides,
    pub turns: TurnList,
    /// The sides that have a thin wall. Each is marked on both cells that share it, and never
    /// turns.
    pub thin_walls: Sides,
    /// An index into `Board::traits`.
    pub traits: u32,
}

/// The sets of cells that are made of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TileSet {
    /// The cells that carry a tag or attribute.
    Tag(usize),
    /// The walls. For `in`, everything off the board is one too.
    Walls,
    /// The cells that are not walls: the domain `cell`.
    Open,
    /// The cells whose `wall if` has this of `Rules::gates`, shut or not. Only the normal form speaks
    /// of them.
    Gate(usize),
}

/// A tile's tags and attributes. A file may name thousands, so a tile lists only its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits {
    /// Each tag's index in `Rules::tags`, ascending, and its value if it is an attribute.
    entries: Vec<(usize, Option<Value>)>,
    /// An attribute that is owed, or whose value could not be worked out.
    pub unfilled: Option<usize>,
    /// Its `wall if`. A tile that has one is not a `wall`.
    pub gate: Option<Gate>,
}

impl Traits {
    /// Takes the tags in any order. A tag may be given several times, but with one value at most.
    pub fn new(mut entries: Vec<(usize, Option<Value>)>, unfilled: Option<usize>) -> Self {
        // The entry with a value sorts first among those of its tag, so it is the one that is kept.
        entries.sort_by_key(|(tag, value)| (*tag, value.is_none()));
        entries.dedup_by_key(|(tag, _)| *tag);
        Self { entries, unfilled, gate: None }
    }

    /// The same, with only some of its tags.
    pub fn keeping(&self, is_kept: &dyn Fn(usize) -> bool) -> Self {
        let mut kept = self.clone();
        kept.entries.retain(|(tag, _)| is_kept(*tag));
        kept.unfilled = self.unfilled.filter(|&tag| is_kept(tag));
        kept
    }

    /// The same, with the tags of another too. Its own values win.
    pub fn joined(mut self, other: &Self) -> Self {
        self.entries.extend_from_slice(&other.entries);
        Self { gate: self.gate, ..Self::new(self.entries, self.unfilled) }
    }

    #[inline]
    fn place_of(&self, tag: usize) -> Option<usize> {
        self.entries.binary_search_by_key(&tag, |(own, _)| *own).ok()
    }

    /// Whether the tile has this tag, or this attribute.
    #[inline]
    pub fn has(&self, tag: usize) -> bool {
        self.place_of(tag).is_some()
    }

    #[inline]
    pub fn attribute(&self, tag: usize) -> Option<&Value> {
        let (_, value) = &self.entries[self.place_of(tag)?];
        value.as_ref()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Its tags and attributes, ascending.
    pub fn tags(&self) -> impl Iterator<Item = usize> {
        self.entries.iter().map(|(tag, _)| *tag)
    }

    /// The values of its attributes, in the order of their tags.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().filter_map(|(_, value)| value.as_ref())
    }
}
