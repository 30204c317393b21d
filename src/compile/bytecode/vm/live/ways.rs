//! The ways from cell to cell, and the rays and floods that follow them.

use super::state::LiveState;
use crate::compile::bytecode::vm::lists::WordList;
use crate::compile::bytecode::vm::outcome::{Running, escape_unless};
use crate::compile::bytecode::word::{self, DataWord};
use crate::compile::normal::Solids;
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
    pub fn begin(&mut self, seeds: &[DataWord], live: &LiveState) {
        self.is_admitted.resize(live.world.level.board.topology.area(), false);
        self.mark_cells(false, live);
        self.cells.clear();
        self.cells.extend(seeds);
        self.mark_cells(true, live);
        self.taken = 0;
        self.untried = 0;
    }

    fn mark_cells(&mut self, is_admitted: bool, live: &LiveState) {
        for index in self.cells.iter().filter_map(|&cell| live.tiles.index(cell)) {
            self.is_admitted[index] = is_admitted;
        }
    }

    #[inline]
    pub fn next_way(&mut self, live: &LiveState) -> Option<OutwardWay> {
        loop {
            while self.untried == 0 {
                self.start = *self.cells.get(self.taken)?;
                self.taken += 1;
                self.untried = live.tiles.way_sides(self.start).leaving.bits();
            }
            let dir = word::dir(self.untried.trailing_zeros().into());
            self.untried &= self.untried - 1;
            let end = live.pieces.neighbour(self.start, dir);
            if let Some(index) = live.tiles.index(end)
                && !self.is_admitted[index]
                && live.tiles.way_sides(end).entering.has(dir)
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

impl LiveState<'_> {
    /// The cell to which a way leads from any cell in a direction.
    #[inline]
    pub fn way_from(&self, cell: DataWord, dir: Dir) -> Option<DataWord> {
        if !self.tiles.way_sides(cell).leaving.has(dir) {
            return None;
        }
        let end = self.pieces.neighbour(cell, dir);
        self.tiles.way_sides(end).entering.has(dir).then_some(end)
    }

    pub fn list_ray(&self, start: DataWord, dir: Dir, ray: &mut WordList) -> Running<()> {
        escape_unless(self.is_direction(dir))?;
        ray.clear();
        let mut latest = start;
        while let Some(cell) = self.way_from(latest, dir)
            && cell != start
        {
            ray.push(cell);
            latest = cell;
        }
        Ok(())
    }

    /// Lists the cells that a piece can step to, and on from there, in no fixed order.
    pub fn list_reach(&mut self, piece: DataWord, solids: Solids, reached: &mut WordList) {
        let mut flood = std::mem::take(&mut self.spare_flood);
        flood.begin(&[self.pieces.stances[word::body(piece)].cell], self);
        // Whatever else a step needs, its first cell follows a way.
        while let Some(way) = flood.next_way(self) {
            if self.can_step_from(piece, way.start, way.dir, solids) {
                flood.admit();
            }
        }
        reached.assign(&flood.cells);
        self.spare_flood = flood;
    }
}
