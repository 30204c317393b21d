//! Guesses which tokens never share a cell. Without knowing that, a pattern lets the player walk
//! through a box that it has, by pushing another that it lacks and that lies on top of the first.

use std::rc::Rc;

use crate::compile::task::CoveredCells;
use crate::prove::checker::{Apart, Checker, Conjecture, PieceOnBoard};
use crate::prove::ground::GroundMoves;
use crate::prove::tokens::{KindId, KindOfToken, TokenEncoding};

/// Lets the checker know that the pieces which are declared solid keep apart. That takes no cases.
pub fn prove_declared_solids(kinds: &[KindOfToken], checker: &mut Checker) {
    let fact = apart(kinds.iter().filter(|kind| kind.is_solid));
    checker.prove(&[Conjecture { fact, moves: &GroundMoves::default() }]);
}

/// As many of the `observed` kinds as are proved to keep apart, whether declared solid or not.
/// `moves` shows how those kinds move, and `followers` are the kinds that the goal asks about.
pub fn proved_solids(
    kinds: &[KindOfToken],
    observed: &[KindId],
    followers: &[KindId],
    moves: &GroundMoves,
    checker: &mut Checker,
) -> Vec<KindId> {
    let mut all = observed.to_vec();
    all.retain(|&kind| matches!(kinds[kind].encoding, TokenEncoding::SlotPerToken { .. }));
    // A driver, such as a cursor, may well pass over the other tokens.
    let mut without_drivers = all.clone();
    without_drivers.retain(|&kind| kinds[kind].is_solid || followers.contains(&kind));
    let mut declared = all.clone();
    declared.retain(|&kind| kinds[kind].is_solid);

    for guess in [all, without_drivers, declared] {
        let fact = apart(guess.iter().map(|&kind| &kinds[kind]));
        if checker.prove(&[Conjecture { fact, moves }]) == [true] {
            return guess;
        }
    }
    Vec::new()
}

/// The fact that no two tokens of some kinds share a cell. The checker trusts what is declared, so
/// `is_solid` must still be as the rules have it.
fn apart<'k>(kinds: impl Iterator<Item = &'k KindOfToken>) -> Rc<Apart> {
    let mut pieces = Vec::new();
    for kind in kinds {
        let cells: Rc<[CoveredCells]> = kind.cells.as_slice().into();
        for slot in kind.slots() {
            pieces.push(PieceOnBoard {
                slot,
                cells: cells.clone(),
                is_declared_solid: kind.is_solid,
            });
        }
    }
    Rc::new(Apart { pieces })
}
