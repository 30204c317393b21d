//! The coordinates of a cell.

use std::fmt;

/// A place or an offset. `(1, 1)` is the top left of the board; the order is reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// Floors count from 1. A board without them is all at 0.
    pub floor: i64,
    pub row: i64,
    pub col: i64,
}

impl Cell {
    pub const fn new(row: i64, col: i64) -> Self {
        Self { floor: 0, row, col }
    }

    pub const fn on_floor(self, floor: i64) -> Self {
        Self { floor, ..self }
    }

    /// Its floor, row and column, which are small if it is on a board.
    #[inline]
    pub fn on_board(self) -> [u32; 3] {
        [self.floor as u32, self.row as u32, self.col as u32]
    }

    /// The sum of a cell and an offset that are both no larger than a board, so that nothing need
    /// be checked.
    #[inline(always)]
    pub fn beside(self, offset: Cell) -> Cell {
        Cell::new(self.row + offset.row, self.col + offset.col).on_floor(self.floor + offset.floor)
    }

    /// The dot product, which tells how far the cell lies along an offset.
    pub fn dot(self, offset: Cell) -> i128 {
        let times = |a, b| i128::from(a) * i128::from(b);
        times(self.floor, offset.floor) + times(self.row, offset.row) + times(self.col, offset.col)
    }
}

/// This saturates, and is meant for cells near a board. Arithmetic that a user wrote is checked by
/// the evaluator instead.
impl std::ops::Add for Cell {
    type Output = Cell;
    #[inline]
    fn add(self, offset: Cell) -> Cell {
        Cell::new(self.row.saturating_add(offset.row), self.col.saturating_add(offset.col))
            .on_floor(self.floor.saturating_add(offset.floor))
    }
}

impl std::ops::Sub for Cell {
    type Output = Cell;
    fn sub(self, offset: Cell) -> Cell {
        Cell::new(self.row.saturating_sub(offset.row), self.col.saturating_sub(offset.col))
            .on_floor(self.floor.saturating_sub(offset.floor))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.floor {
            0 => write!(f, "({}, {})", self.row, self.col),
            floor => write!(f, "({floor}, {}, {})", self.row, self.col),
        }
    }
}
