//! Splits the board into sets of cells on which the evaluator does the same.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::blocks::{Blocks, Plane};
use crate::language::eval::{Machine, Reading, World};
use crate::language::model::{Cell, State};

/// Planes are given up after so many runs of the evaluator. Each is followed by passes over the
/// whole board, so rules that tell many surroundings apart would take longer than their search.
const MOST_RUNS: usize = 4096;
/// They are also given up after so many different sights, since a plane is kept for each.
const MOST_SIGHTS: usize = 256;

/// Says that the level is not to be searched on planes.
pub struct GiveUp;

/// Some cells, and what the evaluator gives on every one of them.
pub struct AlikeCells<T> {
    pub cells: Arc<Plane>,
    pub result: T,
}

/// Something that the piece may see: one of some tiles, at an offset from its own cell.
#[derive(PartialEq, Eq, Hash)]
struct Sight {
    tiles: FixedBitSet,
    offset: Cell,
}

/// Runs the evaluator on one cell, and finds the others that would show it the same tiles.
pub struct Partitioner<'w, 'l> {
    pub machine: Machine<'w, 'l>,
    pub blocks: Blocks,
    /// The cells where a piece can be.
    pub open: Arc<Plane>,
    /// For each sight so far, the cells from which the piece has it.
    sights: HashMap<Sight, Arc<Plane>>,
    runs: usize,
}

impl<'w, 'l> Partitioner<'w, 'l> {
    pub fn new(world: &'w World<'l>) -> Self {
        let machine = Machine::new(world);
        let tiles = &world.level.board.tiles;
        let blocks = Blocks::new(world.level.board.topology);
        let mut partitioner =
            Self { machine, blocks, open: Arc::default(), sights: HashMap::default(), runs: 0 };
        let mut open = FixedBitSet::with_capacity(tiles.len());
        open.extend((0..tiles.len()).filter(|&tile| !tiles[tile].wall));
        partitioner.open = partitioner.cells_that_see(open, Cell::default());
        partitioner
    }

    /// The tiles that are on the board, which is all but the gaps among hexagons.
    fn every_tile(&self) -> FixedBitSet {
        let all = &self.machine.level.board.tiles;
        let mut tiles = FixedBitSet::with_capacity(all.len());
        tiles.extend((0..all.len()).filter(|&tile| !all[tile].is_gap));
        tiles
    }

    /// The cells from which an offset leads to one of some tiles.
    fn cells_that_see(&mut self, tiles: FixedBitSet, offset: Cell) -> Arc<Plane> {
        let sight = Sight { tiles, offset };
        if let Some(known) = self.sights.get(&sight) {
            return Arc::clone(known);
        }
        // To read the board takes a step for each cell, and to combine planes one for 64 of them.
        // So a plane is made from others where that is possible.
        let opposite = Sight { tiles: &self.every_tile() ^ &sight.tiles, offset };
        let plane = if offset != Cell::default() {
            let underfoot = self.cells_that_see(sight.tiles.clone(), Cell::default());
            self.blocks.pull(&underfoot, offset)
        } else if let Some(rest) = self.sights.get(&opposite).cloned() {
            let all = self.cells_that_see(self.every_tile(), offset);
            all.iter().zip(&*rest).map(|(all, rest)| all & !rest).collect()
        } else {
            let board = &self.machine.level.board;
            self.blocks.select(board, |tile| sight.tiles.contains(tile))
        };
        Arc::clone(self.sights.entry(sight).or_insert(Arc::new(plane)))
    }

    /// Calls `run` with the piece on one of `cells` after another, in the mode of `sample`, until
    /// every cell is accounted for. Cells for which `run` gives `None` are left out of the result.
    pub fn partition<T>(
        &mut self,
        sample: &State,
        cells: Arc<Plane>,
        mut run: impl FnMut(&mut Machine, &State) -> Result<Option<T>, GiveUp>,
    ) -> Result<Vec<AlikeCells<T>>, GiveUp> {
        let mut state = sample.clone();
        let mut parts = Vec::new();
        let mut left = cells.to_vec();
        let mut alike = Plane::new();
        let mut block = 0;
        while let Some(skipped) = left[block..].iter().position(|&word| word != 0) {
            block += skipped;
            let here = self.blocks.cell(block, left[block].trailing_zeros());
            state.move_to(0, here);
            self.machine.readings = Some(Vec::new());
            let result = run(&mut self.machine, &state)?;
            let readings = self.machine.readings.take().unwrap_or_default();
            self.runs += 1;
            if self.machine.is_near_overflow {
                return Err(GiveUp);
            }
            // A run that never looked at the board is the same on every cell.
            if readings.is_empty() {
                return Ok(Vec::from_iter(result.map(|result| AlikeCells { cells, result })));
            }

            alike.clone_from(&left);
            for reading in readings {
                self.keep_those_that_agree(&mut alike, here, reading)?;
            }
            for (left, alike) in left.iter_mut().zip(&alike) {
                *left &= !alike;
            }
            if let Some(result) = result {
                parts.push(AlikeCells { cells: Arc::new(std::mem::take(&mut alike)), result });
            }
        }
        Ok(parts)
    }

    /// Keeps the cells from which the piece would have read the same as it did from `here`.
    fn keep_those_that_agree(
        &mut self,
        cells: &mut Plane,
        here: Cell,
        reading: Reading,
    ) -> Result<(), GiveUp> {
        let offset = self.machine.level.board.topology.between(here, reading.cell);
        if !Blocks::is_near(offset) || self.runs > MOST_RUNS || self.sights.len() > MOST_SIGHTS {
            return Err(GiveUp);
        }
        // To look off the board is to see none of the tiles.
        let (tiles, complement) = match reading.alike {
            Some(tiles) => (tiles, 0),
            None => (self.every_tile(), u64::MAX),
        };
        let seeing = self.cells_that_see(tiles, offset);
        for (word, seeing) in cells.iter_mut().zip(&*seeing) {
            *word &= seeing ^ complement;
        }
        Ok(())
    }
}
