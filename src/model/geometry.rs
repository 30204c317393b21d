//! Cells, directions and turns.

use std::fmt;

/// A place or an offset. `(1, 1)` is the top left of the board; the order is reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub row: i64,
    pub col: i64,
}

impl Cell {
    /// Of an offset: its rows plus its columns.
    pub fn length(self) -> u64 {
        self.row.unsigned_abs() + self.col.unsigned_abs()
    }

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
    pub const SIDES: [Dir; 4] = [Dir::N, Dir::E, Dir::S, Dir::W];
    pub const COMPASS: [Dir; 8] =
        [Dir::N, Dir::NE, Dir::E, Dir::SE, Dir::S, Dir::SW, Dir::W, Dir::NW];

    pub fn from_name(name: &str) -> Option<Dir> {
        Self::COMPASS.into_iter().find(|dir| dir.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self as usize]
    }

    pub fn offset(self) -> Cell {
        const ROWS: [i64; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
        const COLS: [i64; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        Cell::new(ROWS[self as usize], COLS[self as usize])
    }

    /// The direction of an offset that lies on a row, a column or a diagonal.
    pub fn along(offset: Cell) -> Option<Dir> {
        let is_straight =
            offset.row == 0 || offset.col == 0 || offset.row.abs() == offset.col.abs();
        let unit = Cell::new(offset.row.signum(), offset.col.signum());
        Self::COMPASS.into_iter().find(|dir| is_straight && dir.offset() == unit)
    }

    pub fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// Turned clockwise by this many quarters.
    pub fn rotated(self, quarters: u8) -> Dir {
        Self::COMPASS[(self as usize + 2 * quarters as usize) % 8]
    }

    pub fn turned(self, turn: Turn) -> Dir {
        self.rotated(turn.quarters())
    }

    pub fn opposite(self) -> Dir {
        self.rotated(2)
    }
}

impl fmt::Display for Dir {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Turn {
    F,
    L,
    R,
    B,
}

impl Turn {
    pub const ALL: [Turn; 4] = [Turn::F, Turn::L, Turn::R, Turn::B];

    pub fn from_name(name: &str) -> Option<Turn> {
        Self::ALL.into_iter().find(|turn| turn.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["F", "L", "R", "B"][self as usize]
    }

    /// The same turn in clockwise quarters.
    pub fn quarters(self) -> u8 {
        [0, 3, 1, 2][self as usize]
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Some of a cell's four sides: N, E, S and W are bits 0 to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(u8);

impl Sides {
    pub const NONE: Sides = Sides(0);
    pub const ALL: Sides = Sides(15);

    pub fn from_bits(bits: u8) -> Sides {
        Sides(bits & 15)
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn with(self, side: Dir) -> Sides {
        debug_assert!(!side.is_diagonal());
        Sides(self.0 | 1 << (side as u8 / 2))
    }

    pub fn has(self, side: Dir) -> bool {
        !side.is_diagonal() && self.0 >> (side as u8 / 2) & 1 == 1
    }

    pub fn rotated(self, quarters: u8) -> Sides {
        Sides::from_bits((self.0 * 17) >> (4 - quarters % 4))
    }

    pub fn iter(self) -> impl Iterator<Item = Dir> {
        Dir::SIDES.into_iter().filter(move |side| self.has(*side))
    }
}

impl FromIterator<Dir> for Sides {
    fn from_iter<I: IntoIterator<Item = Dir>>(sides: I) -> Sides {
        sides.into_iter().fold(Sides::NONE, Sides::with)
    }
}
