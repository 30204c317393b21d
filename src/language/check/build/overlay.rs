//! Holds a second picture against the board that it must cover: a `start grid` or a `goal grid`.

use super::builder::LevelBuilder;
use crate::language::model::{Drawing, Symbol};

impl LevelBuilder<'_> {
    /// Says how a picture differs in shape from the board, if it does.
    pub fn misfit(&self, drawing: &Drawing) -> Option<String> {
        let board = &self.level.board;
        let own = board.topology;
        if drawing.floors != own.floors || drawing.rows != own.rows || drawing.cols != own.cols {
            let size = self.blueprint.topology_of(drawing).size_in_words();
            let own_size = own.size_in_words();
            return Some(format!("this picture is {size}, but the board is {own_size}"));
        }
        if !board.lattice().is_hex() {
            return None;
        }
        let differs = |&index: &usize| {
            board.tile_at(index).is_gap != (drawing.symbol_at(index) == Symbol::BLANK)
        };
        let cell = own.cell((0..own.area()).find(differs)?);
        Some(format!("only one of this picture and the board has a cell at {cell}"))
    }
}
