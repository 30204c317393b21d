//! What `turns` says of a tile.

use std::fmt;

use super::direction::{Dir, Turn};

/// For each heading on arrival, the turns by which a piece may leave. Each heading has a byte, and
/// each turn a bit in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TurnList(u64);

impl TurnList {
    pub const NONE: TurnList = TurnList(0);
    /// No tile's list includes this one.
    pub const UNMET: TurnList = TurnList(u64::MAX);

    /// Each of these turns, after each of these headings.
    pub const fn of(headings: &[Dir], turns: &[Turn]) -> TurnList {
        let mut list = TurnList::NONE;
        let mut pair = 0;
        while pair < headings.len() * turns.len() {
            list = list.with(headings[pair / turns.len()], turns[pair % turns.len()]);
            pair += 1;
        }
        list
    }

    const fn bit(heading: Dir, turn: Turn) -> u64 {
        1 << (8 * heading as u8 + turn as u8)
    }

    /// The list that also allows this turn after this heading.
    pub const fn with(self, heading: Dir, turn: Turn) -> TurnList {
        TurnList(self.0 | Self::bit(heading, turn))
    }

    /// The list that also allows eighths of a turn. No written list does, so this spare bit tells a
    /// diagonal board's tile with no list from one that lists every quarter turn.
    pub const fn with_eighths(self) -> TurnList {
        TurnList(self.0 | u64::from_le_bytes([1 << 7; 8]))
    }

    #[inline]
    pub fn union(self, other: TurnList) -> TurnList {
        TurnList(self.0 | other.0)
    }

    #[inline]
    pub fn intersection(self, other: TurnList) -> TurnList {
        TurnList(self.0 & other.0)
    }

    /// Whether it allows all that another does.
    #[inline]
    pub fn includes(self, other: TurnList) -> bool {
        self.intersection(other) == other
    }

    pub fn toggled(self, heading: Dir, turn: Turn) -> TurnList {
        TurnList(self.0 ^ Self::bit(heading, turn))
    }

    #[inline]
    pub fn allows(self, heading: Dir, turn: Turn) -> bool {
        self.0 & Self::bit(heading, turn) != 0
    }

    /// The same lists, each under another heading.
    pub fn map_headings(self, new_heading: impl Fn(Dir) -> Dir) -> TurnList {
        let mut bits = 0;
        for (heading, turns) in Dir::HEADINGS.into_iter().zip(self.0.to_le_bytes()) {
            bits += u64::from(turns) << (8 * new_heading(heading) as u8);
        }
        TurnList(bits)
    }
}

/// Shows the list as it is written after `turns`.
impl fmt::Display for TurnList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lists = Vec::new();
        for heading in Dir::HEADINGS {
            let allowed = Turn::ALL.into_iter().filter(|&turn| self.allows(heading, turn));
            let names: Vec<&str> = allowed.map(Turn::name).collect();
            if !names.is_empty() {
                lists.push(format!("{heading}: {}", names.join(" ")));
            }
        }
        if lists.is_empty() { f.write_str("none") } else { f.write_str(&lists.join(", ")) }
    }
}
