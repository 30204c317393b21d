//! Collects the thin walls of one floor, while its picture is read.

use std::collections::BTreeMap;

use crate::language::model::{Dir, Drawing, Sides, Symbol};

/// The walls of one floor. Each is marked on both cells that share it.
pub struct FloorWalls {
    rows: usize,
    cols: usize,
    sides: Vec<Sides>,
    marks: BTreeMap<(usize, Dir), Symbol>,
}

/// Where a wall stands, counted from 0. On the southern or the eastern border, it is before a row
/// or a column that is one past the last.
#[derive(Clone, Copy)]
pub enum WallPlace {
    NorthOf { row: usize, col: usize },
    WestOf { row: usize, col: usize },
}

impl FloorWalls {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, sides: vec![Sides::NONE; rows * cols], marks: BTreeMap::new() }
    }

    /// Adds a wall, with its mark if an `edge` names that. The error is another such mark, which
    /// the wall has already.
    pub fn add(&mut self, place: WallPlace, mark: Option<Symbol>) -> Result<(), Symbol> {
        for (index, side) in self.sides_at(place).into_iter().flatten() {
            self.sides[index] = self.sides[index].with(side);
            if let Some(mark) = mark
                && let Some(other) = self.marks.insert((index, side), mark)
                && other != mark
            {
                return Err(other);
            }
        }
        Ok(())
    }

    /// The index and the side of each cell that a wall touches.
    fn sides_at(&self, place: WallPlace) -> [Option<(usize, Dir)>; 2] {
        // The row or column before the first wraps round to one that is far outside.
        let side_of = |row: usize, col: usize, side| {
            (row < self.rows && col < self.cols).then(|| (row * self.cols + col, side))
        };
        match place {
            WallPlace::NorthOf { row, col } => {
                [side_of(row, col, Dir::N), side_of(row.wrapping_sub(1), col, Dir::S)]
            }
            WallPlace::WestOf { row, col } => {
                [side_of(row, col, Dir::W), side_of(row, col.wrapping_sub(1), Dir::E)]
            }
        }
    }

    /// Gives these walls to the drawing of the floor's cells.
    pub fn around(self, cells: Drawing) -> Drawing {
        Drawing { thin_walls: self.sides, edge_marks: self.marks, ..cells }
    }
}
