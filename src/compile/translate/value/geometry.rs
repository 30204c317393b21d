//! Arithmetic on symbolic cells: their padded numbers, their coordinates, and how joined edges
//! bring them back onto the board.

use super::symbolic::SymbolicCell;
use crate::compile::task::{Arith, Padded, Term};
use crate::compile::translate::circuit::Circuit;
use crate::language::model::{Cell, Dir, Lattice, Level, Pattern, Reduction};

/// Computes with the cells of one board.
#[derive(Clone, Copy)]
pub struct Geometry<'c> {
    circuit: &'c Circuit,
    level: &'c Level,
    pub padded: &'c Padded,
}

impl<'c> Geometry<'c> {
    pub fn new(circuit: &'c Circuit, level: &'c Level, padded: &'c Padded) -> Self {
        Self { circuit, level, padded }
    }

    pub fn lattice(&self) -> Lattice {
        self.level.board.lattice()
    }

    /// Whether the board has a known cell.
    pub fn contains(&self, cell: Cell) -> bool {
        self.level.board.contains(cell)
    }

    /// Whether a cell is plainly on the board in every lane.
    pub fn is_on_board(&self, cell: SymbolicCell) -> bool {
        match cell.base {
            Some(base) => cell == SymbolicCell::at(base),
            None => cell.known().is_some_and(|cell| self.contains(cell)),
        }
    }

    /// Combines the offsets of two cells, a coordinate at a time. Their bases are ignored.
    pub fn zip(
        &self,
        a: SymbolicCell,
        b: SymbolicCell,
        combine: impl Fn(Term, Term) -> Term,
    ) -> SymbolicCell {
        let floor = if self.lattice().has_floors { combine(a.floor, b.floor) } else { Term::ZERO };
        SymbolicCell::new(floor, combine(a.row, b.row), combine(a.col, b.col))
    }

    /// The same cell with no base, so that its offset is its coordinates.
    pub fn absolute(&self, cell: SymbolicCell) -> SymbolicCell {
        let Self { circuit, padded, .. } = self;
        let Some(base) = cell.base else { return cell };
        let mut floor = Term::ZERO;
        let mut within_floor = base;
        if self.lattice().has_floors {
            floor = circuit.arith_by(Arith::Divide, base, padded.storey);
            within_floor = circuit.arith_by(Arith::Remainder, base, padded.storey);
        }
        let row = circuit.arith_by(Arith::Divide, within_floor, padded.stride);
        let col = circuit.arith_by(Arith::Remainder, within_floor, padded.stride);
        self.zip(SymbolicCell::new(floor, row, col), cell, |a, b| circuit.arith(Arith::Add, a, b))
    }

    /// The padded number of a cell. Any cell outside the board's box gives one of the border.
    pub fn padded_number(&self, cell: SymbolicCell) -> Term {
        let circuit = self.circuit;
        // A region asks this of every cell of the board, many times over.
        if let Some(cell) = cell.known()
            && self.contains(cell)
        {
            return Term::Const(self.padded.number(cell));
        }
        let is_at_most = |offset, most: i64| {
            let (low, high) = circuit.interval(offset);
            -most <= low && high <= most
        };
        // The border is one step wide, so a step from the board lands on it at worst.
        let is_one_step = is_at_most(cell.floor, 1)
            && is_at_most(cell.row, 1)
            && is_at_most(cell.col, self.lattice().pitch());
        if is_one_step && let Some(base) = cell.base {
            return circuit.arith(Arith::Add, base, self.flattened(cell));
        }
        let last = SymbolicCell::fixed(self.level.board.topology.last());
        let clamped = self.zip(self.absolute(cell), last, |coordinate, last| {
            circuit.clamp(coordinate, 0, circuit.least(last) + 1)
        });
        self.flattened(clamped)
    }

    /// What an offset adds to a padded number.
    fn flattened(&self, offset: SymbolicCell) -> Term {
        let Self { circuit, padded, .. } = self;
        let rows = circuit.arith_by(Arith::Multiply, offset.row, padded.stride);
        let within_floor = circuit.arith(Arith::Add, rows, offset.col);
        if offset.floor == Term::ZERO {
            return within_floor;
        }
        let floors = circuit.arith_by(Arith::Multiply, offset.floor, padded.storey);
        circuit.arith(Arith::Add, floors, within_floor)
    }

    /// The padded number that an offset leads to from another. It must not lead past the border.
    pub fn shifted(&self, number: Term, offset: SymbolicCell) -> Term {
        if !self.level.rules.wrap.joins_edges() || offset == SymbolicCell::fixed(Cell::default()) {
            return self.circuit.arith(Arith::Add, number, self.flattened(offset));
        }
        let cell = SymbolicCell { base: Some(number), ..offset };
        self.padded_number(self.reduced(cell, Reduction::OntoBoard))
    }

    /// `shifted`, by the same offset in every lane.
    pub fn shifted_by(&self, number: Term, offset: Cell) -> Term {
        self.shifted(number, SymbolicCell::fixed(offset))
    }

    /// Brings a cell back across the edges that are joined.
    pub fn reduced(&self, cell: SymbolicCell, how: Reduction) -> SymbolicCell {
        if how == Reduction::OntoBoard && self.is_on_board(cell) {
            return cell;
        }
        let topology = self.level.board.topology;
        let mut cell = self.absolute(cell);
        if topology.wrap.down {
            cell.row = self.wrapped(cell.row, how.least(topology.rows), topology.rows as i64);
        }
        if topology.wrap.across {
            cell.col = self.wrapped(cell.col, how.least(topology.cols), topology.cols as i64);
        }
        cell
    }

    /// A coordinate modulo `count`, as one of the numbers from `least` up.
    fn wrapped(&self, coordinate: Term, least: i64, count: i64) -> Term {
        let circuit = self.circuit;
        let (low, high) = circuit.interval(coordinate);
        if least <= low && high < least + count {
            return coordinate;
        }
        let from_least = circuit.arith_by(Arith::Subtract, coordinate, least);
        let rest = circuit.arith_by(Arith::Remainder, from_least, count);
        circuit.arith_by(Arith::Add, rest, least)
    }

    /// The cell that `cell_at` gives for an index.
    pub fn pick(&self, index: Term, cell_at: impl Fn(i64) -> Cell) -> SymbolicCell {
        if let Term::Const(index) = index {
            return SymbolicCell::fixed(cell_at(index));
        }
        let floor = if self.lattice().has_floors {
            self.circuit.map(index, |index| cell_at(index).floor)
        } else {
            Term::ZERO
        };
        let row = self.circuit.map(index, |index| cell_at(index).row);
        let col = self.circuit.map(index, |index| cell_at(index).col);
        SymbolicCell::new(floor, row, col)
    }

    /// The offset of one step in a direction.
    pub fn offset(&self, dir: Term) -> SymbolicCell {
        let lattice = self.lattice();
        let last = Dir::ALL.len() as i64 - 1;
        self.pick(dir, |dir| lattice.offset(Dir::ALL[dir.clamp(0, last) as usize]))
    }

    /// Applies an operator to each coordinate of two cells.
    pub fn arith(&self, op: Arith, mut a: SymbolicCell, mut b: SymbolicCell) -> SymbolicCell {
        // A sum can keep the base of one operand, and a difference that of the first.
        if !matches!(op, Arith::Add | Arith::Subtract) {
            a = self.absolute(a);
        }
        if op != Arith::Add || a.base.is_some() {
            b = self.absolute(b);
        }
        let offset = self.zip(a, b, |a, b| self.circuit.arith(op, a, b));
        let base = a.base.or(b.base);

        // The base is added only later, if ever, but the evaluator would overflow here.
        let is_huge = |coordinate| {
            let (low, high) = self.circuit.interval(coordinate);
            low.checked_mul(2).is_none() || high.checked_mul(2).is_none()
        };
        if base.is_some() && offset.coordinates().into_iter().any(is_huge) {
            self.circuit.budget.fail();
        }
        SymbolicCell { base, ..offset }
    }

    pub fn equal(&self, a: SymbolicCell, b: SymbolicCell) -> Term {
        // Cells outside the board share padded numbers, but none shares one with a cell on it.
        if self.is_on_board(a) || self.is_on_board(b) {
            return self.circuit.equal(self.padded_number(a), self.padded_number(b));
        }
        let a = self.absolute(a).coordinates();
        let b = self.absolute(b).coordinates();
        self.circuit
            .all(a.into_iter().zip(b).map(|(a, b)| self.circuit.equal(a, b)))
    }

    /// The distance between two cells, as `Lattice::distance` defines it.
    pub fn distance(&self, a: SymbolicCell, b: SymbolicCell) -> Term {
        let circuit = self.circuit;
        let gap = self.absolute(self.arith(Arith::Subtract, a, b));
        let floors = circuit.abs(gap.floor);
        let rows = circuit.abs(gap.row);
        let cols = circuit.abs(gap.col);
        let within_floor = match self.lattice().pattern {
            Pattern::Square => circuit.arith(Arith::Add, rows, cols),
            Pattern::Diagonal => circuit.arith(Arith::Max, rows, cols),
            Pattern::Hex => {
                let sum = circuit.arith(Arith::Add, rows, cols);
                let rounded_up = circuit.arith_by(Arith::Add, sum, 1);
                let half = circuit.arith_by(Arith::Divide, rounded_up, 2);
                circuit.arith(Arith::Max, rows, half)
            }
        };
        circuit.arith(Arith::Add, within_floor, floors)
    }

    /// The dot product, which says how far a cell lies along an offset.
    pub fn dot(&self, cell: SymbolicCell, offset: SymbolicCell) -> Term {
        let multiply = |a, b| self.circuit.arith(Arith::Multiply, a, b);
        let products = self.zip(self.absolute(cell), offset, multiply);
        self.circuit.sum(products.coordinates())
    }
}
