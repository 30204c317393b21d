//! The statements that turn cells, or give them other tiles.
//!
//! Like a kernel, this trusts the format of states: cells share a slot only if they turn together.

use smallvec::SmallVec;

use super::state::LiveState;
use super::tiles::{GivableTile, TilePatch};
use crate::compile::bytecode::vm::outcome::{Interruption, Ruling, Running, escape_unless};
use crate::compile::bytecode::word::DataWord;
use crate::language::eval::Face;
use crate::language::model::Angle;

impl LiveState<'_> {
    #[inline]
    pub fn set_symbol(&mut self, cell: DataWord, symbol: DataWord) -> Running<Ruling> {
        let Some(patch) = self.tiles.patch(cell) else { return Ok(Ruling::Refused) };
        let letter = self.tiles.letter(symbol).ok_or(Interruption::Escape)?;
        self.give_tile(cell, patch, letter, 0)
    }

    pub fn swap(&mut self, a: DataWord, b: DataWord) -> Running<Ruling> {
        let Some(from_a) = self.tiles.face(a) else { return Ok(Ruling::Refused) };
        let Some(from_b) = self.tiles.face(b) else { return Ok(Ruling::Refused) };
        for (cell, face) in [(a, from_b), (b, from_a)] {
            if self.give_face(cell, face)?.is_refused() {
                return Ok(Ruling::Refused);
            }
        }
        Ok(Ruling::Allowed)
    }

    /// Moves the tile of each cell on by so many places in their list.
    pub fn cycle(&mut self, cells: &[DataWord], by: DataWord) -> Running<Ruling> {
        let sorted = &mut self.spare_cells;
        sorted.clear();
        sorted.extend(cells);
        sorted.sort_unstable();
        escape_unless(sorted.is_sorted_by(|a, b| a < b))?;

        let faces: Option<SmallVec<[Face; 16]>> =
            cells.iter().map(|&cell| self.tiles.face(cell)).collect();
        let Some(mut faces) = faces else { return Ok(Ruling::Refused) };
        faces.rotate_right(by.rem_euclid(cells.len().max(1) as DataWord) as usize);
        // A refusal does not end the work, so that no error is missed.
        let mut ruling = Ruling::Allowed;
        for (&cell, face) in cells.iter().zip(faces) {
            if self.give_face(cell, face)?.is_refused() {
                ruling = Ruling::Refused;
            }
        }
        Ok(ruling)
    }

    /// Gives a cell of the board the tile and the angle that another has had.
    #[inline(always)]
    fn give_face(&mut self, cell: DataWord, face: Face) -> Running<Ruling> {
        let patch = self.tiles.patch(cell).expect("it is on the board");
        let letter = self.world.level.board.letter_of(face.tile as usize);
        self.give_tile(cell, patch, letter, face.angle)
    }

    /// `patch` is that of `cell`.
    #[inline(always)]
    fn give_tile(
        &mut self,
        cell: DataWord,
        patch: TilePatch,
        letter: usize,
        angle: Angle,
    ) -> Running<Ruling> {
        let GivableTile { mut rank, is_wall } =
            self.tiles.givable(patch, letter).ok_or(Interruption::Escape)?;
        if is_wall && self.pieces.on(cell).next().is_some() {
            return Ok(Ruling::Refused);
        }
        if angle != 0 {
            rank = self.world.tiling.faces[patch.first_face as usize + usize::from(rank)]
                .turned(rank, angle);
        }
        if let Some(slot) = patch.slot {
            self.set_tile_slot(slot as usize, rank);
        }
        Ok(Ruling::Allowed)
    }

    pub fn turn_slot(&mut self, slot: usize, by: Angle) {
        let tiling = &self.world.tiling;
        let rank = self.tiles.ranks[slot];
        let face = tiling.run(&tiling.slots[slot].faces)[usize::from(rank)];
        self.set_tile_slot(slot, face.turned(rank, by));
    }

    pub fn turn_cells(&mut self, cells: &[DataWord], by: Angle) -> Ruling {
        let mut slots = std::mem::take(&mut self.spare_words);
        slots.clear();
        for &cell in cells {
            let Some(patch) = self.tiles.patch(cell) else { return Ruling::Refused };
            slots.extend(patch.slot.map(u64::from));
        }
        // A slot turns once, however many cells it stands for.
        slots.sort_unstable();
        slots.dedup();
        for &slot in &slots {
            self.turn_slot(slot as usize, by);
        }
        self.spare_words = slots;
        Ruling::Allowed
    }
}
