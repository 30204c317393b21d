//! Which cells a board has, which of them are neighbours, and where each is drawn.

use super::geometry::{Cell, Dir};
use super::lattice::Lattice;

/// A cell's *index* counts from 0 in reading order.
#[derive(Clone, Copy, Debug)]
pub struct Topology {
    pub lattice: Lattice,
    pub rows: usize,
    pub cols: usize,
}

impl Topology {
    pub fn area(self) -> usize {
        self.rows * self.cols
    }

    /// `None` off the board.
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        let (row, col) = (cell.row.wrapping_sub(1) as usize, cell.col.wrapping_sub(1) as usize);
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    pub fn cell(self, index: usize) -> Cell {
        Cell::new((index / self.cols + 1) as i64, (index % self.cols + 1) as i64)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let cols = self.cols as i64;
        (1..=self.rows as i64).flat_map(move |row| (1..=cols).map(move |col| Cell::new(row, col)))
    }

    /// Where a step leads, which may be off the board.
    #[inline]
    pub fn neighbour(self, cell: Cell, dir: Dir) -> Cell {
        cell + self.lattice.offset(dir)
    }

    /// Each way that a step may go, and where it leads.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = (Dir, Cell)> {
        self.lattice.directions().iter().map(move |dir| (dir, self.neighbour(cell, dir)))
    }

    /// The middle of a cell, to the right of the picture's corner and below it, if each cell is
    /// drawn `size` wide.
    pub fn centre(self, cell: Cell, size: i64) -> (i64, i64) {
        match self.lattice {
            Lattice::Square => (cell.col * size - size / 2, cell.row * size - size / 2),
        }
    }
}
