//! The ways from cell to cell, and the rays and floods that follow them.

use super::state::LiveState;
use crate::compile::bytecode::vm::lists::WordList;
use crate::compile::bytecode::vm::outcome::{Running, escape_unless};
use crate::compile::bytecode::word::{self, DataWord};
use crate::compile::normal::Solids;
use crate::language::model::Dir;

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
        flood.begin(&[self.pieces.stances[word::body(piece)].cell], &self.tiles);
        // Whatever else a step needs, its first cell follows a way.
        while let Some(way) = flood.next_way(&self.tiles, &self.pieces) {
            if self.can_step_from(piece, way.start, way.dir, solids) {
                flood.admit();
            }
        }
        reached.assign(&flood.cells);
        self.spare_flood = flood;
    }
}
