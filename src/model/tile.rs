//! What one cell of a board is like.

use super::geometry::{Dir, Sides, Turn};
use super::set::Value;
use super::symbol::Symbol;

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

impl Tile {
    /// Whether a piece may cross `side`, either way, once the tile has turned by `quarters`.
    #[inline]
    pub fn is_open(&self, side: Dir, quarters: u8) -> bool {
        !self.wall && self.doors.rotated(quarters).has(side) && !self.thin_walls.has(side)
    }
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

/// For each heading on arrival, the turns by which a piece may leave: four bits a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TurnList(u16);

impl TurnList {
    pub const NONE: TurnList = TurnList(0);
    pub const EVERY: TurnList = TurnList(u16::MAX);

    pub fn with(self, heading: Dir, turn: Turn) -> TurnList {
        debug_assert!(!heading.is_diagonal());
        TurnList(self.0 | 1 << (2 * heading as u8 + turn.quarters()))
    }

    pub fn union(self, other: TurnList) -> TurnList {
        TurnList(self.0 | other.0)
    }

    pub fn toggled(self, heading: Dir, turn: Turn) -> TurnList {
        TurnList(self.0 ^ TurnList::NONE.with(heading, turn).0)
    }

    /// The sides by which a piece may leave. No turn leads from a diagonal heading to a side.
    #[inline]
    pub fn exits(self, heading: Dir) -> Sides {
        if heading.is_diagonal() {
            return if self == TurnList::EVERY { Sides::ALL } else { Sides::NONE };
        }
        Sides::from_bits((self.0 >> (2 * heading as u8)) as u8).rotated(heading as u8 / 2)
    }

    pub fn allows(self, heading: Dir, turn: Turn) -> bool {
        self.exits(heading).has(heading.turned(turn))
    }

    #[inline]
    pub fn rotated(self, quarters: u8) -> TurnList {
        TurnList(self.0.rotate_left(4 * u32::from(quarters)))
    }
}

/// As it is written after `turns`.
impl std::fmt::Display for TurnList {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let list = |heading: Dir| {
            let turns = Turn::ALL.into_iter().filter(|&turn| self.allows(heading, turn));
            let turns: Vec<&str> = turns.map(Turn::name).collect();
            (!turns.is_empty()).then(|| format!("{heading}: {}", turns.join(" ")))
        };
        let lists: Vec<String> = Dir::SIDES.into_iter().filter_map(list).collect();
        if lists.is_empty() { f.write_str("none") } else { f.write_str(&lists.join(", ")) }
    }
}
