//! The fact that some pieces never share a cell. A planner would call it a *mutex group* for each
//! cell.

use std::rc::Rc;

use foldhash::HashSet;

use super::fact::Fact;
use crate::compile::task::{CoveredCells, SlotId};
use crate::prove::ground::GroundCase;

/// No two of these cover one cell.
pub struct Apart {
    pub pieces: Vec<PieceOnBoard>,
}

/// A slot that stands for something on the board.
pub struct PieceOnBoard {
    pub slot: SlotId,
    /// For each value of the slot, the cells that are then covered.
    pub cells: Rc<[CoveredCells]>,
    /// The language refuses every move that would bring two pieces together that are declared so.
    pub is_declared_solid: bool,
}

fn overlap(some: &[u32], others: &[u32]) -> bool {
    some.iter().any(|cell| others.contains(cell))
}

impl PieceOnBoard {
    /// Each set of cells that it may cover in a case's states.
    fn positions(&self, case: &GroundCase) -> impl Iterator<Item = &[u32]> {
        let domain = case.values(self.slot);
        let is_possible = move |&value: &usize| domain.is_none_or(|domain| domain.contains(value));
        (0..self.cells.len())
            .filter(is_possible)
            .map(|value| &self.cells[value][..])
    }

    /// The cells that it covers in all of a case's states, if it has one position in them.
    fn certain_cells(&self, case: &GroundCase) -> &[u32] {
        match case.values(self.slot) {
            Some(values) if values.count_ones(..) == 1 => {
                values.minimum().map_or(&[], |value| &self.cells[value])
            }
            _ => &[],
        }
    }
}

impl Apart {
    fn others_than(&self, piece: &PieceOnBoard) -> impl Iterator<Item = &PieceOnBoard> {
        self.pieces.iter().filter(|other| other.slot != piece.slot)
    }

    /// The cells that are covered in all of a case's states, by any piece but one.
    fn taken_by_others(&self, piece: &PieceOnBoard, case: &GroundCase) -> Vec<u32> {
        self.others_than(piece)
            .flat_map(|other| other.certain_cells(case))
            .copied()
            .collect()
    }

    /// Whether a piece may cover one of some cells after a case's move.
    fn may_end_on(&self, piece: &PieceOnBoard, cells: &[u32], case: &GroundCase) -> bool {
        if let Some(value) = case.new_value(piece.slot) {
            return overlap(&piece.cells[value], cells);
        }
        // It stays where it is, and that was not where any other piece stood.
        let taken = self.taken_by_others(piece, case);
        let mut positions = piece.positions(case);
        positions.any(|position| overlap(position, cells) && !overlap(position, &taken))
    }
}

impl Fact for Apart {
    fn slots(&self) -> Vec<SlotId> {
        self.pieces.iter().map(|piece| piece.slot).collect()
    }

    fn holds_in(&self, state: &[usize]) -> bool {
        let mut covered = HashSet::default();
        let mut cells = self.pieces.iter().flat_map(|piece| &piece.cells[state[piece.slot]]);
        cells.all(|&cell| covered.insert(cell))
    }

    fn excludes(&self, case: &GroundCase) -> bool {
        let has_no_room = |piece: &PieceOnBoard| {
            let taken = self.taken_by_others(piece, case);
            piece.positions(case).all(|position| overlap(position, &taken))
        };
        self.pieces.iter().any(has_no_room)
    }

    fn is_kept_by(&self, case: &GroundCase) -> bool {
        for mover in &self.pieces {
            let Some(value) = case.new_value(mover.slot) else { continue };
            for other in self.others_than(mover) {
                let are_solid = mover.is_declared_solid && other.is_declared_solid;
                if !are_solid && self.may_end_on(other, &mover.cells[value], case) {
                    return false;
                }
            }
        }
        true
    }

    fn is_kept_by_any_move(&self) -> bool {
        self.pieces.iter().all(|piece| piece.is_declared_solid)
    }
}
