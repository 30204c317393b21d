//! Directions and turns, as names. How they relate is up to the `Lattice`.

use std::fmt;

use crate::base::bits::ones;

/// A point of the compass, clockwise from N; or up or down a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Dir {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
    U,
    D,
}

impl Dir {
    /// Every direction that any board has.
    pub const ALL: [Dir; 10] = {
        use Dir::*;
        [N, NE, E, SE, S, SW, W, NW, U, D]
    };

    /// The directions that a piece can face.
    pub const HEADINGS: [Dir; 8] = *Self::ALL.first_chunk().unwrap();

    /// Whether it leads to another floor.
    #[inline]
    pub fn is_vertical(self) -> bool {
        self >= Dir::U
    }

    pub fn from_name(name: &str) -> Option<Dir> {
        Self::ALL.into_iter().find(|dir| dir.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW", "U", "D"][self as usize]
    }
}

impl fmt::Display for Dir {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Forward, left, right or back; or, among hexagons, sharply left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Turn {
    F,
    L,
    R,
    B,
    LL,
    RR,
}

impl Turn {
    /// Every turn that any board has.
    pub const ALL: [Turn; 6] = [Turn::F, Turn::L, Turn::R, Turn::B, Turn::LL, Turn::RR];

    pub fn from_name(name: &str) -> Option<Turn> {
        Self::ALL.into_iter().find(|turn| turn.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["F", "L", "R", "B", "LL", "RR"][self as usize]
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of directions, such as the sides of a cell that have a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(u16);

impl Sides {
    pub const NONE: Sides = Sides(0);

    pub const fn of(sides: &[Dir]) -> Sides {
        match sides {
            [] => Sides::NONE,
            [first, rest @ ..] => Sides::of(rest).with(*first),
        }
    }

    /// A bit for each member, at its place in `Dir::ALL`.
    pub fn bits(self) -> u16 {
        self.0
    }

    pub const fn with(self, side: Dir) -> Sides {
        Sides(self.0 | 1 << side as u8)
    }

    /// The set with this side added, or taken out if it was there.
    pub fn toggled(self, side: Dir) -> Sides {
        Sides(self.0 ^ 1 << side as u8)
    }

    pub const fn union(self, other: Sides) -> Sides {
        Sides(self.0 | other.0)
    }

    #[inline]
    pub fn has(self, side: Dir) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    /// The members, in the order of `Dir::ALL`.
    pub fn iter(self) -> impl Iterator<Item = Dir> + Clone {
        ones(self.0.into()).map(|side| Dir::ALL[side])
    }
}

impl FromIterator<Dir> for Sides {
    fn from_iter<I: IntoIterator<Item = Dir>>(sides: I) -> Sides {
        sides.into_iter().fold(Sides::NONE, Sides::with)
    }
}
