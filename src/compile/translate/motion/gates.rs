//! The gates that a push, a `reach` or a ray must mind.

use crate::compile::task::Term;
use crate::compile::translate::circuit::Reachable;
use crate::compile::translate::encoding::PieceEncoding;
use crate::compile::translate::path::Paths;
use crate::compile::translate::value::{Geometry, SymbolicCell, ValueLayer};
use crate::language::model::BodyId;

/// A way out of a cell, which has to be on the board only in some lanes.
#[derive(Clone, Copy)]
pub struct GuardedExit {
    pub lanes: Term,
    pub cell: SymbolicCell,
    pub dir: Term,
}

/// Translates a barrier's condition. It gives those lanes of an exit in which that is shut.
pub type IsShut<'b, 'c> = &'b dyn Fn(&mut Paths<'c>, GuardedExit) -> Reachable<Term>;

/// The cell of the board that has a padded number, in the form that folds best.
pub fn cell_at(geometry: Geometry, number: Term) -> SymbolicCell {
    match number {
        Term::Const(number) => SymbolicCell::fixed(geometry.padded.cell(number)),
        Term::Wire(_) => SymbolicCell::at(number),
    }
}

/// A step of one body, from the place whose first cell has a padded number.
#[derive(Clone, Copy)]
pub struct BodyStep {
    pub lanes: Term,
    pub body: BodyId,
    pub from: Term,
    pub dir: Term,
}

impl BodyStep {
    /// Those of its lanes in which a gate is shut before any of the body's cells.
    pub fn is_barred<'c>(
        self,
        paths: &mut Paths<'c>,
        values: ValueLayer,
        pieces: PieceEncoding,
        is_shut: IsShut<'_, 'c>,
    ) -> Reachable<Term> {
        let Self { lanes, body, from, dir } = self;
        let geometry = values.geometry;
        let mut is_barred = Term::FALSE;
        for &part in pieces.shape(body) {
            let cell = cell_at(geometry, geometry.shifted_by(from, part));
            let exit = GuardedExit { lanes, cell, dir };
            is_barred = values.circuit.or(is_barred, is_shut(paths, exit)?);
        }
        Ok(is_barred)
    }
}
