//! Which cells a board has, and which of them are neighbours.

use super::cell::Cell;
use super::direction::{Dir, Sides};
use super::lattice::Lattice;

/// A box of cells. A cell's *index* counts from 0 in reading order. Among hexagons the box also
/// has gaps, which only the `Board` knows of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Topology {
    pub lattice: Lattice,
    pub wrap: Wrap,
    /// How many floors there are: 1 if the lattice has none.
    pub floors: usize,
    pub rows: usize,
    pub cols: usize,
}

/// Which edges are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wrap {
    /// Whether the left edge is joined to the right.
    pub across: bool,
    /// Whether the top edge is joined to the bottom.
    pub down: bool,
}

/// Which of the cells that joined edges make equal stands for them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reduction {
    /// The one that is on the board.
    OntoBoard,
    /// The one that is shortest, when it is read as an offset.
    Shortest,
}

impl Wrap {
    #[inline]
    pub fn joins_edges(self) -> bool {
        self.across || self.down
    }
}

impl Reduction {
    /// The least row or column that it gives, along an axis of `count` cells.
    pub fn least(self, count: usize) -> i64 {
        match self {
            Reduction::OntoBoard => 1,
            Reduction::Shortest => -(count as i64 - 1) / 2,
        }
    }

    /// What it gives for a row or a column, along an axis of `count` cells whose ends are joined. It
    /// is kept out of line so that a step stays small on other boards.
    #[inline(never)]
    fn along(self, line: i64, count: usize) -> i64 {
        if count == 0 {
            return line;
        }
        let least = self.least(count);
        let count = count as i64;
        // The first remainder keeps the subtraction from overflowing.
        (line.rem_euclid(count) - least).rem_euclid(count) + least
    }
}

impl Topology {
    /// How many cells the box has on all floors together, gaps included.
    pub fn area(self) -> usize {
        self.floors * self.rows * self.cols
    }

    /// The number of the lowest floor: 1, or 0 on a board without floors.
    #[inline]
    pub fn lowest_floor(self) -> i64 {
        self.lattice.has_floors.into()
    }

    /// The last cell in reading order.
    pub fn last(self) -> Cell {
        let top = self.lowest_floor() + self.floors as i64 - 1;
        Cell::new(self.rows as i64, self.cols as i64).on_floor(top)
    }

    /// "3 x 4", or "2 x 3 x 4" with floors.
    pub fn size_in_words(self) -> String {
        if self.lattice.has_floors {
            format!("{} x {} x {}", self.floors, self.rows, self.cols)
        } else {
            format!("{} x {}", self.rows, self.cols)
        }
    }

    /// A cell's index, or `None` outside the box.
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        // A negative number becomes huge, so one comparison checks both ends. It comes before the
        // numbers are narrowed, as `usize` may have 32 bits.
        let floor = cell.floor.wrapping_sub(self.lowest_floor()) as u64;
        let row = cell.row.wrapping_sub(1) as u64;
        let col = cell.col.wrapping_sub(1) as u64;
        (floor < self.floors as u64 && row < self.rows as u64 && col < self.cols as u64)
            .then(|| (floor as usize * self.rows + row as usize) * self.cols + col as usize)
    }

    /// The cell that has this index.
    pub fn cell(self, index: usize) -> Cell {
        let line = index / self.cols;
        let col = index % self.cols;
        let floor = self.lowest_floor() + (line / self.rows) as i64;
        Cell::new((line % self.rows + 1) as i64, col as i64 + 1).on_floor(floor)
    }

    /// The whole box, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Cell { floor: top, row: rows, col: cols } = self.last();
        let row_of = move |floor, row| (1..=cols).map(move |col| Cell { floor, row, col });
        (self.lowest_floor()..=top)
            .flat_map(move |floor| (1..=rows).flat_map(move |row| row_of(floor, row)))
    }

    /// The cell that stands for all that joined edges make equal to this one.
    #[inline(always)]
    pub fn reduced(&self, cell: Cell, reduction: Reduction) -> Cell {
        let Cell { floor, mut row, mut col } = cell;
        if self.wrap.down {
            row = reduction.along(row, self.rows);
        }
        if self.wrap.across {
            col = reduction.along(col, self.cols);
        }
        Cell { floor, row, col }
    }

    /// Where an offset leads, which may be off the board.
    #[inline(always)]
    pub fn shifted(&self, cell: Cell, offset: Cell) -> Cell {
        self.reduced(cell + offset, Reduction::OntoBoard)
    }

    /// As `shifted`, for a cell and an offset that are both no larger than a board.
    #[inline(always)]
    pub fn shifted_nearby(&self, cell: Cell, offset: Cell) -> Cell {
        self.reduced(cell.beside(offset), Reduction::OntoBoard)
    }

    /// Where a step leads, which may be off the board.
    #[inline(always)]
    pub fn neighbour(&self, cell: Cell, dir: Dir) -> Cell {
        self.shifted(cell, self.lattice.offset(dir))
    }

    /// Each way that a step may go, and where it leads.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = (Dir, Cell)> {
        self.lattice
            .directions()
            .iter()
            .map(move |dir| (dir, self.neighbour(cell, dir)))
    }

    /// The sides of a cell, within its floor, that have no neighbour.
    pub fn rim(self, cell: Cell) -> Sides {
        self.neighbours(cell)
            .filter(|&(side, beyond)| !side.is_vertical() && self.index(beyond).is_none())
            .map(|(side, _)| side)
            .collect()
    }

    /// The shortest offset from one cell to another.
    pub fn between(self, from: Cell, to: Cell) -> Cell {
        self.reduced(to - from, Reduction::Shortest)
    }

    /// The fewest steps on an empty board.
    pub fn distance(self, a: Cell, b: Cell) -> u64 {
        self.lattice.distance(Cell::default(), self.between(a, b))
    }
}
