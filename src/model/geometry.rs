//! Cells, directions and turns, as names. How they relate is up to the `Lattice`.

use std::fmt;

use crate::bits::ones;

/// A place or an offset. `(1, 1)` is the top left of the board; the order is reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub row: i64,
    pub col: i64,
}

impl Cell {
    pub const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }
}

/// For cells near a board. Arithmetic that a user wrote is checked by the evaluator instead.
impl std::ops::Add for Cell {
    type Output = Cell;
    fn add(self, offset: Cell) -> Cell {
        Cell::new(self.row.saturating_add(offset.row), self.col.saturating_add(offset.col))
    }
}

impl std::ops::Sub for Cell {
    type Output = Cell;
    fn sub(self, offset: Cell) -> Cell {
        Cell::new(self.row.saturating_sub(offset.row), self.col.saturating_sub(offset.col))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// A point of the compass, clockwise from N.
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
}

impl Dir {
    /// Every direction that any board has.
    pub const ALL: [Dir; 8] = [Dir::N, Dir::NE, Dir::E, Dir::SE, Dir::S, Dir::SW, Dir::W, Dir::NW];

    pub fn from_name(name: &str) -> Option<Dir> {
        Self::ALL.into_iter().find(|dir| dir.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self as usize]
    }
}

impl fmt::Display for Dir {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Forward, left, right or back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Turn {
    F,
    L,
    R,
    B,
}

impl Turn {
    /// Every turn that any board has.
    pub const ALL: [Turn; 4] = [Turn::F, Turn::L, Turn::R, Turn::B];

    pub fn from_name(name: &str) -> Option<Turn> {
        Self::ALL.into_iter().find(|turn| turn.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["F", "L", "R", "B"][self as usize]
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of directions, such as the sides of a cell that have a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(u8);

impl Sides {
    pub const NONE: Sides = Sides(0);

    pub const fn of(sides: &[Dir]) -> Sides {
        match sides {
            [] => Sides::NONE,
            [first, rest @ ..] => Sides::of(rest).with(*first),
        }
    }

    /// A bit for each member, at its place in `Dir::ALL`.
    pub fn bits(self) -> u8 {
        self.0
    }

    pub const fn with(self, side: Dir) -> Sides {
        Sides(self.0 | 1 << side as u8)
    }

    pub fn toggled(self, side: Dir) -> Sides {
        Sides(self.0 ^ 1 << side as u8)
    }

    pub fn union(self, other: Sides) -> Sides {
        Sides(self.0 | other.0)
    }

    #[inline]
    pub fn has(self, side: Dir) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    /// In the order of `Dir::ALL`.
    pub fn iter(self) -> impl Iterator<Item = Dir> + Clone {
        ones(self.0.into()).map(|side| Dir::ALL[side])
    }
}

impl FromIterator<Dir> for Sides {
    fn from_iter<I: IntoIterator<Item = Dir>>(sides: I) -> Sides {
        sides.into_iter().fold(Sides::NONE, Sides::with)
    }
}
