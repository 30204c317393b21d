//! For tests: a world whose format owes nothing to any analysis of the rules.

use super::tiling::{CellKind, TileSlot, Tiling};
use super::world::{StateFormat, World};
use crate::language::model::{Angle, Board, Level, Tile, TileMap};

impl<'l> World<'l> {
    /// Every set has room for its whole domain. Every cell has a slot of its own, with room for
    /// every symbol at every angle that can show.
    pub fn unabridged(level: &'l Level) -> Self {
        let board = &level.board;
        let mut tiling = Tiling::default();
        // Where the faces of each tile start, and where the last one's end.
        let mut firsts = vec![0];
        for (number, tile) in board.tiles.iter().enumerate() {
            tiling.push_faces(number, generous_period(board, tile));
            firsts.push(tiling.faces.len() as u32);
        }

        let letters = board.alphabet.len();
        let mut map = TileMap::Wide(Vec::new());
        for index in 0..board.topology.area() {
            let tile = board.map.get(index);
            let faces = if letters == 0 {
                firsts[tile]..firsts[tile + 1]
            } else {
                let first_of_row = board.with_letter(tile, 0);
                firsts[first_of_row]..firsts[first_of_row + letters]
            };
            let start = (firsts[tile] - faces.start) as u16;
            tiling.slots.push(TileSlot { faces: faces.clone(), start });
            tiling
                .kinds
                .push(CellKind { slot: Some(index as u32), faces, is_swappable: true });
            map.push(index);
        }
        tiling.map = Some(map);

        let domains = level.vars.iter().map(|var| var.domain.clone()).collect();
        Self::with_format(level, StateFormat { tiling, domains })
    }
}

/// A period that is long enough, found without `Periods`.
fn generous_period(board: &Board, tile: &Tile) -> Angle {
    if board.alphabet.is_empty() {
        return board.period(tile);
    }
    // A tile that is swapped may come to show an angle that it hides here.
    let mut alike = board.tiles.iter().filter(|other| other.symbol == tile.symbol);
    if alike.all(|other| board.period(other) == 1) { 1 } else { board.lattice().full_angle() }
}
