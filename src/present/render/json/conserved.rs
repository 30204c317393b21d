//! The record of an invariant by which a level is unsolvable.

use serde::Serialize;

use super::route::CellList;
use crate::present::render::conserved::sentence;
use crate::solve::{Conserved, ConservedQuantity, Marks, Outcome};

#[derive(Serialize)]
pub struct InvariantRecord {
    text: String,
    /// It is `None` if the number itself stays the same.
    modulus: Option<u32>,
    marks: Vec<MarksRecord>,
}

#[derive(Serialize)]
struct MarksRecord {
    weight: i128,
    cells: CellList<Vec<[u32; 3]>>,
}

/// There are none unless invariants have refuted the level.
pub fn invariants(outcome: Option<&Outcome>) -> Vec<InvariantRecord> {
    let Some(Outcome::Unsolvable(Some(why))) = outcome else { return Vec::new() };
    why.invariants.iter().map(record).collect()
}

fn record(conserved: &Conserved) -> InvariantRecord {
    let marks = match &conserved.quantity {
        ConservedQuantity::Marked { marks, .. } => &marks[..],
        ConservedQuantity::Order { .. }
        | ConservedQuantity::Numbers(_)
        | ConservedQuantity::Weighted { .. } => &[],
    };
    let of_marks = |Marks { weight, cells }: &Marks| MarksRecord {
        weight: *weight,
        cells: CellList(cells.iter().map(|cell| cell.on_board()).collect()),
    };
    InvariantRecord {
        text: sentence(conserved),
        modulus: (conserved.modulus > 0).then_some(conserved.modulus),
        marks: marks.iter().map(of_marks).collect(),
    }
}
