//! Splits the board into sets of cells on which the evaluator does the same.

use std::sync::Arc;

use foldhash::HashMap;

use super::blocks::{Blocks, Plane};
use super::budget::{GiveUp, PlaneBudget};
use super::selector::TileSelector;
use crate::language::eval::{Machine, Reading, World};
use crate::language::model::{Cell, State, TileMask};

/// Planes are given up after so many different sights, since a plane is kept for each.
const MOST_SIGHTS: usize = 256;

/// Room for a set of tiles underfoot and one ahead, for each of four ways in four modes, and for the
/// board's edges. A small level would otherwise spend much of its time growing tables.
const USUAL_SIGHTS: usize = 40;

/// Some cells, and what the evaluator gives on every one of them.
pub struct AlikeCells<T> {
    pub cells: Arc<Plane>,
    pub result: T,
}

/// Something that the piece may see: one of some tiles, at an offset from its own cell.
#[derive(PartialEq, Eq, Hash)]
struct Sight {
    tiles: TileMask,
    offset: Cell,
}

/// Runs the evaluator on one cell, and finds the others that would show it the same tiles.
pub struct Partitioner<'w, 'l> {
    pub machine: Machine<'w, 'l>,
    pub blocks: Blocks,
    pub budget: PlaneBudget,
    /// The cells where a piece can be.
    pub open: Arc<Plane>,
    selector: TileSelector<'l>,
    /// The tiles that are on the board.
    every_tile: TileMask,
    /// The others, which are the gaps among hexagons.
    gaps: TileMask,
    /// For each sight so far, its place in `planes`.
    sights: HashMap<Sight, usize>,
    /// The cells from which the piece has each sight.
    planes: Vec<Plane>,
    scratch: PartitionScratch,
}

/// What `Partitioner::partition` works in. On a small board, allocating it would take much of the time.
#[derive(Default)]
struct PartitionScratch {
    state: State,
    readings: Vec<Reading>,
    /// The cells that are not yet accounted for.
    left: Plane,
    /// Those of them that agree with the latest run.
    alike: Plane,
}

impl<'w, 'l> Partitioner<'w, 'l> {
    pub fn new(world: &'w World<'l>, most_bytes: u64) -> Self {
        let machine = Machine::new(world);
        let tiles = &world.level.board.tiles;
        let blocks = Blocks::new(world.level.board.topology);
        let mut partitioner = Self {
            machine,
            blocks,
            budget: PlaneBudget::new(world.level.board.topology, most_bytes),
            selector: TileSelector::new(&world.level.board, blocks),
            open: Arc::default(),
            every_tile: TileMask::of(tiles, |tile| !tile.is_gap),
            gaps: TileMask::of(tiles, |tile| tile.is_gap),
            sights: HashMap::with_capacity_and_hasher(USUAL_SIGHTS, Default::default()),
            planes: Vec::with_capacity(USUAL_SIGHTS),
            scratch: PartitionScratch::default(),
        };
        let open = TileMask::of(tiles, |tile| !tile.wall);
        partitioner.open = Arc::new(partitioner.cells_that_see(open, Cell::default()).to_vec());
        partitioner
    }

    /// The cells from which an offset leads to one of some tiles.
    fn cells_that_see(&mut self, tiles: TileMask, offset: Cell) -> &[u64] {
        let sight = Sight { tiles, offset };
        if let Some(&known) = self.sights.get(&sight) {
            return &self.planes[known];
        }
        // To read the board takes a step for each cell, and to shift a plane one for 64 of them.
        let plane = if offset == Cell::default() {
            self.selector.select(&sight.tiles)
        } else {
            let blocks = self.blocks;
            blocks.pull(self.cells_that_see(sight.tiles.clone(), Cell::default()), offset)
        };
        self.sights.insert(sight, self.planes.len());
        self.planes.push_mut(plane)
    }

    /// Calls `run` with the piece on one of `cells` after another, in the mode of `sample`, until
    /// every cell is accounted for. Cells for which `run` gives `None` are left out of the result.
    pub fn partition<T>(
        &mut self,
        sample: &State,
        cells: Arc<Plane>,
        mut run: impl FnMut(&mut Machine, &State) -> Result<Option<T>, GiveUp>,
    ) -> Result<Vec<AlikeCells<T>>, GiveUp> {
        let mut scratch = std::mem::take(&mut self.scratch);
        let PartitionScratch { state, readings, left, alike } = &mut scratch;
        state.clone_from(sample);
        left.clone_from(&cells);
        let mut parts = Vec::new();
        let mut block = 0;
        while let Some(skipped) = left[block..].iter().position(|&word| word != 0) {
            block += skipped;
            let here = self.blocks.cell(block, left[block].trailing_zeros());
            state.move_to(0, here);
            self.machine.readings = Some(std::mem::take(readings));
            let result = run(&mut self.machine, state)?;
            *readings = self.machine.readings.take().unwrap_or_default();
            self.budget.spend_run(self.machine.rounds())?;
            self.budget.expect_room(self.planes.len() + parts.len())?;
            if self.machine.are_readings_unfit {
                return Err(GiveUp);
            }
            // A run that never looked at the board is the same on every cell.
            if readings.is_empty() {
                parts.extend(result.map(|result| AlikeCells { cells, result }));
                break;
            }

            alike.clone_from(left);
            for reading in readings.drain(..) {
                self.keep_those_that_agree(alike, here, reading)?;
            }
            remove(left, alike);
            if let Some(result) = result {
                parts.push(AlikeCells { cells: Arc::new(alike.clone()), result });
            }
        }
        self.scratch = scratch;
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
        if !Blocks::is_near(offset) || self.sights.len() > MOST_SIGHTS {
            return Err(GiveUp);
        }
        // To look off the board is to see none of the tiles.
        let Some(mut alike) = reading.alike else {
            remove(cells, self.cells_that_see(self.every_tile.clone(), offset));
            return Ok(());
        };
        alike.remove(&self.gaps);

        // Some tiles and all the others share one plane, which is of the side with the first tile.
        if alike.first() == self.every_tile.first() {
            retain(cells, self.cells_that_see(alike, offset));
            return Ok(());
        }
        let mut others = self.every_tile.clone();
        others.remove(&alike);
        remove(cells, self.cells_that_see(others, offset));
        if offset != Cell::default() {
            retain(cells, self.cells_that_see(self.every_tile.clone(), offset));
        }
        Ok(())
    }
}

fn retain(cells: &mut [u64], kept: &[u64]) {
    for (word, kept) in cells.iter_mut().zip(kept) {
        *word &= kept;
    }
}

fn remove(cells: &mut [u64], removed: &[u64]) {
    for (word, removed) in cells.iter_mut().zip(removed) {
        *word &= !removed;
    }
}
