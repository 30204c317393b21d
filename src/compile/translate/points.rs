//! Symbolic cells: their numbers, their arithmetic, and how joined edges bring them back.

use super::translator::Translator;
use super::value::{Point, Val};
use crate::compile::task::{Arith, Term};
use crate::language::model::{Cell, Dir, Pattern, Reduction, Scalar};

impl Translator<'_> {
    /// A function of each part of two cells. Without floors, the floor stays 0.
    pub fn zip_parts(
        &mut self,
        a: Point,
        b: Point,
        mut part: impl FnMut(&mut Self, Term, Term) -> Term,
    ) -> Point {
        let floor =
            if self.lattice().has_floors { part(self, a.floor, b.floor) } else { Term::ZERO };
        Point::of([floor, part(self, a.row, b.row), part(self, a.col, b.col)])
    }

    /// The same cell, counted from `(0, 0)`.
    pub fn absolute(&mut self, point: Point) -> Point {
        let Some(mut base) = point.base else { return point };
        let padded = &self.layout.padded;
        let mut floor = Term::ZERO;
        if self.lattice().has_floors {
            floor = self.circuit.arith_by(Arith::Divide, base, padded.storey);
            base = self.circuit.arith_by(Arith::Remainder, base, padded.storey);
        }
        let [row, col] = [Arith::Divide, Arith::Remainder]
            .map(|op| self.circuit.arith_by(op, base, padded.stride));
        self.zip_parts(Point::of([floor, row, col]), point, |this, a, b| {
            this.circuit.arith(Arith::Add, a, b)
        })
    }

    /// Whether that is so in every lane.
    pub fn is_on_board(&self, point: Point) -> bool {
        match point.base {
            Some(base) => point == Point::at(base),
            None => point.known().is_some_and(|cell| self.level.board.contains(cell)),
        }
    }

    /// Some cell of the border, for any cell outside the board's box.
    pub fn padded_number(&mut self, point: Point) -> Term {
        let is_within = |by, most: i64| {
            let (low, high) = self.circuit.interval(by);
            -most <= low && high <= most
        };
        let is_short = is_within(point.floor, 1)
            && is_within(point.row, 1)
            && is_within(point.col, self.lattice().pitch());
        if let Some(base) = point.base.filter(|_| is_short) {
            let offset = self.linear(point);
            return self.circuit.arith(Arith::Add, base, offset);
        }
        let point = self.absolute(point);
        let last = Point::fixed(self.level.board.topology.last());
        let point = self.zip_parts(point, last, |this, line, last| {
            this.circuit.clamp(line, 0, this.circuit.interval(last).0 + 1)
        });
        self.linear(point)
    }

    fn linear(&mut self, point: Point) -> Term {
        let padded = &self.layout.padded;
        let rows = self.circuit.arith_by(Arith::Multiply, point.row, padded.stride);
        let within = self.circuit.arith(Arith::Add, rows, point.col);
        if point.floor == Term::ZERO {
            return within;
        }
        let floors = self.circuit.arith_by(Arith::Multiply, point.floor, padded.storey);
        self.circuit.arith(Arith::Add, floors, within)
    }

    /// Where an offset leads from the padded number of a cell, if not past the border.
    pub fn shifted(&mut self, at: Term, offset: Point) -> Term {
        if !self.level.rules.wrap.joins_edges() || offset == Point::fixed(Cell::default()) {
            let offset = self.linear(offset);
            return self.circuit.arith(Arith::Add, at, offset);
        }
        let cell = self.reduced(Point { base: Some(at), ..offset }, Reduction::OntoBoard);
        self.padded_number(cell)
    }

    pub fn reduced(&mut self, point: Point, how: Reduction) -> Point {
        if how == Reduction::OntoBoard && self.is_on_board(point) {
            return point;
        }
        let topology = self.level.board.topology;
        let mut point = self.absolute(point);
        let axes = [
            (topology.wrap.down, topology.rows, &mut point.row),
            (topology.wrap.across, topology.cols, &mut point.col),
        ];
        for (_, count, line) in axes.into_iter().filter(|axis| axis.0) {
            let least = how.least(count);
            let count = count as i64;
            let (low, high) = self.circuit.interval(*line);
            if low < least || high >= least + count {
                let from_least = self.circuit.arith_by(Arith::Subtract, *line, least);
                let rest = self.circuit.arith_by(Arith::Remainder, from_least, count);
                *line = self.circuit.arith_by(Arith::Add, rest, least);
            }
        }
        point
    }

    pub fn offset(&mut self, dir: Term) -> Point {
        let lattice = self.lattice();
        self.pick(dir, &Dir::ALL.map(|dir| Scalar::Cell(lattice.offset(dir))))
            .point()
    }

    /// Of two numbers, or of each part of two cells. Beside a cell, a number stands for every part.
    pub fn by_parts(&mut self, op: Arith, a: Val, b: Val) -> Val {
        let spread = |value| match value {
            Val::Number(number) => Point::of([number; 3]),
            cell => cell.point(),
        };
        if let (Val::Number(a), Val::Number(b)) = (&a, &b) {
            return Val::Number(self.circuit.arith(op, *a, *b));
        }
        let (a, b) = match (op, spread(a), spread(b)) {
            (Arith::Add, a @ Point { base: None, .. }, b) => (a, b),
            (Arith::Add | Arith::Subtract, a, b) => (a, self.absolute(b)),
            (_, a, b) => (self.absolute(a), self.absolute(b)),
        };
        let parts = self.zip_parts(a, b, |this, a, b| this.circuit.arith(op, a, b));
        let base = a.base.or(b.base);
        // The base is added only later, if ever, but the evaluator would overflow here.
        let is_huge = |part: Term| {
            let (low, high) = self.circuit.interval(part);
            low.checked_mul(2).is_none() || high.checked_mul(2).is_none()
        };
        if base.is_some() && parts.parts().into_iter().any(is_huge) {
            self.circuit.fail();
        }
        Val::Point(Point { base, ..parts })
    }

    /// As `Lattice::distance` has it.
    pub fn distance(&mut self, a: Val, b: Val) -> Term {
        let gap = self.by_parts(Arith::Subtract, a, b).point();
        let [floors, rows, cols] = self.absolute(gap).parts().map(|part| self.circuit.abs(part));
        let pattern = self.lattice().pattern;
        let circuit = &mut self.circuit;
        let on_a_floor = match pattern {
            Pattern::Square => circuit.arith(Arith::Add, rows, cols),
            Pattern::Diagonal => circuit.arith(Arith::Max, rows, cols),
            Pattern::Hex => {
                let sum = circuit.arith(Arith::Add, rows, cols);
                let sum = circuit.arith_by(Arith::Add, sum, 1);
                let half = circuit.arith_by(Arith::Divide, sum, 2);
                circuit.arith(Arith::Max, rows, half)
            }
        };
        circuit.arith(Arith::Add, on_a_floor, floors)
    }

    /// How far a cell lies along an offset.
    pub fn dot(&mut self, cell: Point, offset: Point) -> Term {
        let cell = self.absolute(cell);
        let products =
            self.zip_parts(cell, offset, |this, a, b| this.circuit.arith(Arith::Multiply, a, b));
        products
            .parts()
            .into_iter()
            .fold(Term::ZERO, |sum, part| self.circuit.arith(Arith::Add, sum, part))
    }
}
