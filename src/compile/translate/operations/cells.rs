//! What the rules can read at a cell: its symbol, its attributes, and whether a piece covers it.

use crate::compile::task::Term;
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::collections::SetMembership;
use crate::compile::translate::encoding::EncodingLayer;
use crate::compile::translate::path::{Paths, SymbolicState};
use crate::compile::translate::value::{GuardedBody, Symbolic, SymbolicCell, SymbolicSet};
use crate::language::model::{BodyId, GoalPicture, Numbering, Symbol, Tile, Type};

/// Reads the board at symbolic cells.
#[derive(Clone, Copy)]
pub struct CellReader<'c> {
    circuit: &'c Circuit,
    encoding: &'c EncodingLayer<'c>,
    membership: SetMembership<'c>,
}

impl<'c> CellReader<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>, membership: SetMembership<'c>) -> Self {
        Self { circuit: encoding.values.circuit, encoding, membership }
    }

    /// The padded number of a cell. Refuses the move where that is off the board.
    pub fn require_on_board(&self, paths: &mut Paths, cell: SymbolicCell) -> Reachable<Term> {
        let EncodingLayer { values, tiles, .. } = self.encoding;
        let at = values.geometry.padded_number(cell);
        if !values.geometry.is_on_board(cell) {
            paths.require(tiles.test(paths.state().tile_chunks(), at, |tile| tile.is_some()))?;
        }
        Ok(at)
    }

    pub fn symbol(&self, paths: &mut Paths, cell: SymbolicCell) -> Reachable<Symbolic> {
        let at = self.require_on_board(paths, cell)?;
        // Off the board any symbol will do, and one that was met adds no value to the table.
        let mut latest = 0;
        let number = self.encoding.tiles.map(paths.state(), at, |oriented| {
            if let Some(oriented) = oriented {
                latest = self.encoding.values.symbols.number(oriented.tile.symbol);
            }
            latest
        });
        Ok(Symbolic::Number(number))
    }

    /// Where the tile lacks the attribute, the move is refused if the cell is a wall or off the
    /// board. On an open cell that is an error in the rules.
    pub fn attribute(
        &self,
        paths: &mut Paths,
        tag: usize,
        cell: SymbolicCell,
    ) -> Reachable<Symbolic> {
        let EncodingLayer { world, values, tiles, .. } = self.encoding;
        let at = values.geometry.padded_number(cell);
        let has_it = |tile: &'c Tile| world.level.board.traits_of(tile).attribute(tag).is_some();
        let is_not_refused = tiles.test(paths.state().tile_chunks(), at, |tile| {
            tile.is_some_and(|tile| !tile.wall || has_it(tile))
        });
        paths.require(is_not_refused)?;
        let is_no_error = tiles.test(paths.state().tile_chunks(), at, |tile| {
            tile.is_none_or(|tile| tile.wall || has_it(tile))
        });
        paths.error_unless(is_no_error)?;

        let mut attributes = Numbering::default();
        let index = tiles.map(paths.state(), at, |oriented| {
            let attribute = oriented.and_then(|oriented| oriented.attribute(tag));
            attribute.map_or(0, |attribute| attributes.number(attribute) as i64)
        });
        values.scalars.pick_attribute(index, attributes.items)
    }

    /// Whether any of some bodies covers a cell.
    pub fn is_covered(
        &self,
        state: &SymbolicState,
        cell: SymbolicCell,
        bodies: impl Iterator<Item = BodyId>,
    ) -> Term {
        let covered = self
            .encoding
            .pieces
            .covered_cells(state, bodies.map(GuardedBody::always));
        let covered = SymbolicSet::Listed(covered);
        self.membership
            .contains(state, &covered, &Symbolic::Cell(cell), &Type::Cell)
    }

    /// The bodies that were drawn with a symbol.
    pub fn bodies_named(&self, name: Symbol) -> impl Iterator<Item = BodyId> {
        let bodies = &self.encoding.world.level.bodies;
        (0..bodies.len()).filter(move |&body| bodies[body].name == name)
    }

    /// Whether the board shows all that a `goal grid` asks for.
    pub fn shows(&self, state: &SymbolicState, picture: &GoalPicture) -> Reachable<Term> {
        let circuit = self.circuit;
        let mut shows = Term::TRUE;
        for &(cell, name) in &picture.pieces {
            circuit.budget.count_round()?;
            let named = self.bodies_named(name);
            shows = circuit.and(shows, self.is_covered(state, SymbolicCell::fixed(cell), named));
        }
        for &(cell, symbol) in &picture.tiles {
            circuit.budget.count_round()?;
            let at = Term::Const(self.encoding.layout.padded.number(cell));
            let has_symbol = self.encoding.tiles.test(state.tile_chunks(), at, |tile| {
                tile.is_some_and(|tile| tile.symbol == symbol || tile.holds)
            });
            shows = circuit.and(shows, has_symbol);
        }
        Ok(shows)
    }
}
