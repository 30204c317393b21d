//! A breadth-first search of the board, which the bytecode drives one way at a time.

use super::pieces::PieceTable;
use super::tiles::TileTable;
use crate::compile::bytecode::word::{self, DataWord};
use crate::language::model::Dir;

/// A way from a cell of a flood to one that is not in it.
#[derive(Clone, Copy)]
pub struct OutwardWay {
    pub start: DataWord,
    pub end: DataWord,
    pub dir: Dir,
}

/// A breadth-first search that offers one way at a time, and is told which to take. It may be given
/// up at any point.
#[derive(Clone, Default)]
pub struct FloodSearch {
    /// In the order in which they were admitted.
    pub cells: Vec<DataWord>,
    /// By the index of each cell of the board, whether it is among those.
    is_admitted: Vec<bool>,
    /// How many of `cells` have been gone on from. The last of them is `start`.
    taken: usize,
    start: DataWord,
    /// The bits of the `Sides` by which a way may still leave `start`.
    untried: u16,
    /// The end of the latest way, and its index on the board.
    end: DataWord,
    end_index: usize,
}

impl FloodSearch {
    /// Begins again from a set of cells, which need not be on the board.
    pub fn begin(&mut self, seeds: &[DataWord], tiles: &TileTable) {
        self.is_admitted.resize(tiles.area(), false);
        self.mark_cells(false, tiles);
        self.cells.clear();
        self.cells.extend(seeds);
        self.mark_cells(true, tiles);
        self.taken = 0;
        self.untried = 0;
    }

    fn mark_cells(&mut self, is_admitted: bool, tiles: &TileTable) {
        for index in self.cells.iter().filter_map(|&cell| tiles.index(cell)) {
            self.is_admitted[index] = is_admitted;
        }
    }

    #[inline]
    pub fn next_way(&mut self, tiles: &TileTable, pieces: &PieceTable) -> Option<OutwardWay> {
        loop {
            while self.untried == 0 {
                self.start = *self.cells.get(self.taken)?;
                self.taken += 1;
                self.untried = tiles.way_sides(self.start).leaving.bits();
            }
            let dir = word::dir(self.untried.trailing_zeros().into());
            self.untried &= self.untried - 1;
            let end = pieces.neighbour(self.start, dir);
            if let Some(index) = tiles.index(end)
                && !self.is_admitted[index]
                && tiles.way_sides(end).entering.has(dir)
            {
                self.end = end;
                self.end_index = index;
                return Some(OutwardWay { start: self.start, end, dir });
            }
        }
    }

    /// Takes the way that was offered last.
    #[inline]
    pub fn admit(&mut self) {
        self.is_admitted[self.end_index] = true;
        self.cells.push(self.end);
    }
}
