//! The statements that turn tiles, and that give cells other ones.

use super::fault::Fault;
use super::machine::Machine;
use super::stop::{Stop, Why};
use crate::base::diagnostic::Span;
use crate::language::model::{Angle, Cell, Expr, State, Symbol};

impl Machine<'_, '_> {
    pub(super) fn rotate(
        &mut self,
        cells: Option<&Expr>,
        by: Angle,
        span: Span,
        state: &mut State,
    ) -> Result<(), Stop> {
        let board = &self.level.board;
        let tiling = &self.world.tiling;
        let Some(cells) = cells else {
            for slot in 0..tiling.slots.len() {
                tiling.turn(state, slot, by);
            }
            return Ok(());
        };
        if let Some(known) = tiling.turned_by(cells) {
            for &slot in known.iter() {
                tiling.turn(state, slot, by);
            }
            return Ok(());
        }
        let mut turned = Vec::new();
        for cell in self.cells(cells, state)?.iter() {
            let index = self.index(cell.cell()).map_err(|why| why.at(span))?;
            turned.extend(tiling.kind_at(board, index).slot.map(|slot| slot as usize));
        }
        turned.sort_unstable();
        turned.dedup();
        for slot in turned {
            tiling.turn(state, slot, by);
        }
        Ok(())
    }

    pub(super) fn set_symbol(
        &self,
        cell: Cell,
        symbol: Symbol,
        state: &mut State,
    ) -> Result<(), Why> {
        let index = self.index(cell)?;
        let letter = self
            .level
            .board
            .letter(symbol)
            .ok_or(Why::Fault(Fault::NoTile(symbol)))?;
        self.give_tile((cell, index), (letter, 0), state)
    }

    pub(super) fn swap(&self, a: Cell, b: Cell, state: &mut State) -> Result<(), Why> {
        let board = &self.level.board;
        let tiling = &self.world.tiling;
        let [a, b] = [(a, self.index(a)?), (b, self.index(b)?)];
        let [of_a, of_b] = [a, b].map(|(_, index)| {
            let face = tiling.face_at(board, state, index);
            (board.letter_of(face.tile as usize), face.angle)
        });
        self.give_tile(a, of_b, state)?;
        self.give_tile(b, of_a, state)
    }

    fn index(&self, cell: Cell) -> Result<usize, Why> {
        self.level.board.index(cell).ok_or(Why::OffBoard(cell))
    }

    fn give_tile(
        &self,
        (cell, index): (Cell, usize),
        (letter, angle): (usize, Angle),
        state: &mut State,
    ) -> Result<(), Why> {
        let board = &self.level.board;
        let tiling = &self.world.tiling;
        let number = board.with_letter(board.map.get(index), letter);
        let tile = &board.tiles[number];
        let kind = tiling.kind_at(board, index);
        if let Some(tag) = board.unfilled_attribute(tile) {
            return Err(Why::Fault(Fault::UnfilledTile(tile.symbol, tag)));
        } else if tile.wall && state.pieces().any(|(body, _)| self.world.covers(state, body, cell))
        {
            return Err(Why::WallUnder(cell, tile.symbol));
        }
        let rank = tiling
            .rank(&kind.faces, number, angle)
            .expect("`changes` has found every tile");
        if let Some(slot) = kind.slot {
            state.tile_slots_mut()[slot as usize] = rank;
        }
        Ok(())
    }
}
