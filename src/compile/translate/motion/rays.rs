//! `ray`: the cells that ways lead to in one direction. It is unrolled, with an entry for each cell
//! that it may have.

use super::gates::{GuardedExit, IsShut, cell_at};
use super::steps::StepGeometry;
use crate::compile::task::Term;
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::encoding::EncodingLayer;
use crate::compile::translate::path::Paths;
use crate::compile::translate::value::{
    Geometry, ListEntry, Symbolic, SymbolicCell, SymbolicList, dir_of,
};
use crate::language::model::Topology;

/// Translates rays.
pub struct Rays<'c> {
    circuit: &'c Circuit,
    topology: Topology,
    geometry: Geometry<'c>,
    steps: &'c StepGeometry<'c>,
}

impl<'c> Rays<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>, steps: &'c StepGeometry<'c>) -> Self {
        Self {
            circuit: encoding.values.circuit,
            topology: encoding.world.level.board.topology,
            geometry: encoding.values.geometry,
            steps,
        }
    }

    pub fn ray(
        &self,
        paths: &mut Paths<'c>,
        cell: SymbolicCell,
        dir: Term,
        barrier: Option<IsShut<'_, 'c>>,
    ) -> Reachable<SymbolicList> {
        let Self { circuit, geometry, .. } = *self;
        let start = geometry.padded_number(cell);
        let offset = geometry.offset(dir);
        let mut entries = Vec::new();
        let mut at = start;
        let mut lanes = Term::TRUE;
        for position in 1..=self.most_cells(dir) as i64 {
            circuit.budget.count_round()?;
            lanes = circuit.and(lanes, self.steps.has_way(paths.state(), at, dir));
            if let Some(is_shut) = barrier {
                let exit = GuardedExit { lanes, cell: cell_at(geometry, at), dir };
                lanes = circuit.and_not(lanes, is_shut(paths, exit)?);
            }
            // The lanes in which the ray has ended go on too, but must keep to the padded numbers.
            at = circuit.clamp(geometry.shifted(at, offset), 0, geometry.padded.len as i64 - 1);
            if self.topology.wrap.joins_edges() {
                lanes = circuit.and_not(lanes, circuit.equal(at, start));
            }
            if lanes == Term::FALSE {
                break;
            }
            let value = Symbolic::Cell(cell_at(geometry, at));
            entries.push(ListEntry { lanes, position: Term::Const(position), value });
        }
        let len = circuit.count(entries.iter().map(|entry| entry.lanes));
        Ok(SymbolicList { entries, len })
    }

    /// No ray in any of the possible directions has more cells.
    fn most_cells(&self, dir: Term) -> usize {
        let Topology { lattice, wrap, floors, rows, cols } = self.topology;
        let longest_line = |dir: i64| {
            let offset = lattice.offset(dir_of(dir));
            match (offset.row != 0, offset.col != 0) {
                (false, false) => floors,
                (true, false) => rows,
                (false, true) => cols,
                // A slanting line may wind over all the board before it comes back.
                (true, true) if wrap.across && wrap.down => rows * cols,
                (true, true) => rows.max(cols),
            }
        };
        let longest = self.circuit.possible_values(dir).into_iter().map(longest_line).max();
        longest.unwrap_or(0).saturating_sub(1)
    }
}
