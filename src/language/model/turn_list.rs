//! What `turns` says of a tile.

use std::fmt;

use super::geometry::{Dir, Turn};

/// For each heading on arrival, the turns by which a piece may leave: a byte a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TurnList(u64);

impl TurnList {
    pub const NONE: TurnList = TurnList(0);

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

    pub const fn with(self, heading: Dir, turn: Turn) -> TurnList {
        TurnList(self.0 | Self::bit(heading, turn))
    }

    /// Sets a bit that no written list has, since none allows an eighth of a turn.
    pub const fn with_eighths(self) -> TurnList {
        TurnList(self.0 | u64::from_le_bytes([1 << 7; 8]))
    }

    pub fn union(self, other: TurnList) -> TurnList {
        TurnList(self.0 | other.0)
    }

    pub fn toggled(self, heading: Dir, turn: Turn) -> TurnList {
        TurnList(self.0 ^ Self::bit(heading, turn))
    }

    #[inline]
    pub fn allows(self, heading: Dir, turn: Turn) -> bool {
        self.0 & Self::bit(heading, turn) != 0
    }

    /// The same lists, each under another heading.
    pub fn map_headings(self, new: impl Fn(Dir) -> Dir) -> TurnList {
        let lists = Dir::HEADINGS.into_iter().zip(self.0.to_le_bytes());
        TurnList(
            lists
                .map(|(heading, turns)| u64::from(turns) << (8 * new(heading) as u8))
                .sum(),
        )
    }
}

/// As it is written after `turns`.
impl fmt::Display for TurnList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |heading: Dir| {
            let turns = Turn::ALL.into_iter().filter(|&turn| self.allows(heading, turn));
            let turns: Vec<&str> = turns.map(Turn::name).collect();
            (!turns.is_empty()).then(|| format!("{heading}: {}", turns.join(" ")))
        };
        let lists: Vec<String> = Dir::HEADINGS.into_iter().filter_map(list).collect();
        if lists.is_empty() { f.write_str("none") } else { f.write_str(&lists.join(", ")) }
    }
}
