//! Splits the board into sets of cells on which the evaluator does the same.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::blocks::{Blocks, Plane};
use crate::language::eval::{Machine, Reading, World};
use crate::language::model::{Cell, State};

/// Runs of the evaluator, and different things that it may look at, before planes are given up.
const MOST_RUNS: usize = 4096;
const MOST_SIGHTS: usize = 256;

/// Runs the evaluator on one cell, and finds the others that would show it the same tiles.
pub struct Partitioner<'w, 'l> {
    pub machine: Machine<'w, 'l>,
    pub blocks: Blocks,
    /// The cells where a piece can be.
    pub open: Arc<Plane>,
    /// The cells from which an offset leads to one of some tiles.
    sights: HashMap<(FixedBitSet, Cell), Arc<Plane>>,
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
        partitioner.open = partitioner.sight(open, Cell::default());
        partitioner
    }

    fn every_tile(&self) -> FixedBitSet {
        let all = &self.machine.level.board.tiles;
        let mut tiles = FixedBitSet::with_capacity(all.len());
        tiles.extend((0..all.len()).filter(|&tile| !all[tile].is_gap));
        tiles
    }

    fn sight(&mut self, tiles: FixedBitSet, offset: Cell) -> Arc<Plane> {
        let key = (tiles, offset);
        if let Some(known) = self.sights.get(&key) {
            return Arc::clone(known);
        }
        let others = &self.every_tile() ^ &key.0;
        let plane = if offset != Cell::default() {
            self.blocks.pull(&self.sight(key.0.clone(), Cell::default()), offset)
        } else if let Some(rest) = self.sights.get(&(others, offset)).cloned() {
            self.sight(self.every_tile(), offset)
                .iter()
                .zip(&*rest)
                .map(|(all, rest)| all & !rest)
                .collect()
        } else {
            self.blocks
                .select(&self.machine.level.board, |tile| key.0.contains(tile))
        };
        Arc::clone(self.sights.entry(key).or_insert(Arc::new(plane)))
    }

    /// Calls `run` on a state of this mode on some of `cells`, until every cell is accounted for.
    /// It gives `Some(None)` for cells that are of no interest, and `None` to give up.
    pub fn partition<T>(
        &mut self,
        mode: &State,
        cells: Arc<Plane>,
        mut run: impl FnMut(&mut Machine, &State) -> Option<Option<T>>,
    ) -> Option<Vec<(Arc<Plane>, T)>> {
        let mut state = mode.clone();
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
            let readings = self.machine.readings.take()?;
            self.runs += 1;
            if self.machine.is_near_overflow {
                return None;
            }
            if readings.is_empty() {
                return Some(Vec::from_iter(result.map(|result| (cells, result))));
            }
            alike.clone_from(&left);
            for Reading { cell, alike: tiles } in readings {
                let offset = self.machine.level.board.topology.between(here, cell);
                if !Blocks::is_near(offset)
                    || self.runs > MOST_RUNS
                    || self.sights.len() > MOST_SIGHTS
                {
                    return None;
                }
                let flip = if tiles.is_some() { 0 } else { u64::MAX };
                let sight = self.sight(tiles.unwrap_or_else(|| self.every_tile()), offset);
                for (alike, sight) in alike.iter_mut().zip(&*sight) {
                    *alike &= sight ^ flip;
                }
            }
            for (left, alike) in left.iter_mut().zip(&alike) {
                *left &= !alike;
            }
            parts.extend(result.map(|result| (Arc::new(std::mem::take(&mut alike)), result)));
        }
        Some(parts)
    }
}
