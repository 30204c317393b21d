//! A *rotor* is a set of cells that always turn together. Each has one tile slot in a state,
//! which holds its angle.

use crate::model::{Angle, Board, Expr, ExprKind, State, Tile};

#[derive(Default)]
pub struct Rotors {
    /// The angle after which each rotor is the same again.
    pub periods: Vec<Angle>,
    pub(super) map: Map,
}

/// Cells that never turn, or that turning does not change, have no rotor.
#[derive(Default)]
pub(super) enum Map {
    #[default]
    None,
    ByTile(Vec<Option<u32>>),
    ByCell(Vec<Option<u32>>),
}

impl Rotors {
    #[inline]
    pub fn of_cell(&self, board: &Board, index: usize) -> Option<usize> {
        match &self.map {
            Map::None => None,
            Map::ByTile(rotors) => rotors[board.map.get(index)],
            Map::ByCell(rotors) => rotors[index],
        }
        .map(|rotor| rotor as usize)
    }

    #[inline]
    pub(super) fn turn(&self, state: &mut State, rotor: usize, by: Angle) {
        let angle = &mut state.tile_slots_mut()[rotor];
        *angle = (*angle + by) % self.periods[rotor];
    }

    /// Whether cells with the same tile always turn together.
    pub fn follow_tiles(&self) -> bool {
        self.periods.is_empty() || !matches!(self.map, Map::ByCell(_))
    }

    /// Only if `follow_tiles`.
    pub fn of_tile(&self, tile: usize) -> Option<usize> {
        match &self.map {
            Map::ByTile(rotors) => rotors[tile].map(|rotor| rotor as usize),
            _ => None,
        }
    }

    /// The rotors that a `rotate` of whole kinds of tile turns. Only if `follow_tiles`.
    pub fn turned_by(&self, board: &Board, target: &Expr) -> Vec<usize> {
        let tiles =
            (0..board.tiles.len()).filter(|&tile| has_tile(board, target, &board.tiles[tile]));
        tiles.filter_map(|tile| self.of_tile(tile)).collect()
    }

    /// Whether `turned_by` can answer for this target.
    pub fn knows(&self, target: &Expr) -> bool {
        self.follow_tiles() && names_tiles(target)
    }
}

/// Whether a set of cells is made of tags alone.
pub(super) fn names_tiles(target: &Expr) -> bool {
    match &target.kind {
        ExprKind::Union(a, b) | ExprKind::Difference(a, b) => names_tiles(a) && names_tiles(b),
        kind => matches!(kind, ExprKind::Tag(_)),
    }
}

pub(super) fn has_tile(board: &Board, target: &Expr, tile: &Tile) -> bool {
    match &target.kind {
        ExprKind::Union(a, b) => has_tile(board, a, tile) || has_tile(board, b, tile),
        ExprKind::Difference(a, b) => has_tile(board, a, tile) && !has_tile(board, b, tile),
        kind => matches!(kind, ExprKind::Tag(tag) if board.traits_of(tile).has(*tag)),
    }
}
