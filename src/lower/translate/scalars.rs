//! Makes, picks and compares symbolic values.

use std::rc::Rc;

use smallvec::smallvec;

use super::translator::Translator;
use super::value::{Point, SetVal, Val, lanes_of, symbol_number};
use crate::model::{BodyId, Scalar};
use crate::task::{Arith, Term};

impl Translator<'_> {
    pub fn constant(&mut self, scalar: Scalar) -> Val {
        Val::Number(Term::Const(match scalar {
            Scalar::Int(number) => number,
            Scalar::Dir(dir) => dir as i64,
            Scalar::Turn(turn) => turn as i64,
            Scalar::Symbol(symbol) => symbol_number(&mut self.symbols, symbol),
            Scalar::Enum(_, value) => value.into(),
            Scalar::Bool(truth) => return Val::Flag(Term::Const(truth.into())),
            Scalar::Cell(cell) => return Val::Point(Point::fixed(cell)),
            Scalar::Piece(body) => return Val::Piece(smallvec![(Term::TRUE, body)]),
        }))
    }

    /// The value at an index into a list, which is not empty and holds no pieces.
    pub fn pick(&mut self, index: Term, values: &[Scalar]) -> Val {
        let values: Vec<Val> = values.iter().map(|&value| self.constant(value)).collect();
        let at = |index: i64| &values[index.clamp(0, values.len() as i64 - 1) as usize];
        let known = |term| if let Term::Const(value) = term { value } else { 0 };
        match values[0] {
            Val::Flag(_) => {
                Val::Flag(self.circuit.test(index, |index| at(index).term() == Term::TRUE))
            }
            Val::Point(_) => Val::Point(Point {
                base: None,
                row: self.circuit.map(index, |index| known(at(index).point().row)),
                col: self.circuit.map(index, |index| known(at(index).point().col)),
            }),
            _ => Val::Number(self.circuit.map(index, |index| known(at(index).term()))),
        }
    }

    /// `a` where the flag is set, else `b`.
    pub fn either(&mut self, flag: Term, a: Val, b: Val) -> Val {
        match (a, b) {
            (Val::Number(a), Val::Number(b)) => Val::Number(self.circuit.select(flag, a, b)),
            (Val::Flag(a), Val::Flag(b)) => Val::Flag(self.circuit.select_flag(flag, a, b)),
            (Val::Point(mut a), Val::Point(mut b)) => {
                if a.base.is_some() != b.base.is_some() {
                    (a, b) = (self.absolute(a), self.absolute(b));
                }
                Val::Point(Point {
                    base: a.base.zip(b.base).map(|(a, b)| self.circuit.select(flag, a, b)),
                    row: self.circuit.select(flag, a.row, b.row),
                    col: self.circuit.select(flag, a.col, b.col),
                })
            }
            (Val::Piece(a), Val::Piece(b)) => {
                let mut bodies: Vec<BodyId> = a.iter().chain(&b).map(|&(_, body)| body).collect();
                bodies.sort_unstable();
                bodies.dedup();
                let lanes = |body| {
                    (self.circuit.select_flag(flag, lanes_of(&a, body), lanes_of(&b, body)), body)
                };
                Val::Piece(bodies.into_iter().map(lanes).collect())
            }
            (a, b) => Val::Set(Rc::new(SetVal::Either(flag, a.set(), b.set()))),
        }
    }

    /// A value of whichever piece this is.
    pub fn of_piece(
        &mut self,
        piece: &[(Term, BodyId)],
        mut value: impl FnMut(&mut Self, BodyId) -> Val,
    ) -> Val {
        let mut chosen = value(self, piece[0].1);
        for &(lanes, body) in &piece[1..] {
            let next = value(self, body);
            chosen = self.either(lanes, next, chosen);
        }
        chosen
    }

    pub fn equal(&mut self, a: &Val, b: &Val) -> Term {
        match (a, b) {
            (Val::Flag(a), Val::Flag(b)) => {
                let other = self.circuit.not(*b);
                self.circuit.select_flag(*a, *b, other)
            }
            (Val::Point(a), Val::Point(b)) if self.is_on_board(*a) || self.is_on_board(*b) => {
                let (a, b) = (self.padded_number(*a), self.padded_number(*b));
                self.circuit.equal(a, b)
            }
            (Val::Point(a), Val::Point(b)) => {
                let (a, b) = (self.absolute(*a), self.absolute(*b));
                let (rows, cols) =
                    (self.circuit.equal(a.row, b.row), self.circuit.equal(a.col, b.col));
                self.circuit.and(rows, cols)
            }
            (Val::Piece(a), Val::Piece(b)) => a.iter().fold(Term::FALSE, |same, &(lanes, body)| {
                let both = self.circuit.and(lanes, lanes_of(b, body));
                self.circuit.or(same, both)
            }),
            _ => self.circuit.equal(a.term(), b.term()),
        }
    }

    /// Of two numbers, or of rows and of columns. Beside a cell, a number stands for both.
    pub fn by_parts(&mut self, op: Arith, a: Val, b: Val) -> Val {
        let spread = |value| match value {
            Val::Number(number) => Point { base: None, row: number, col: number },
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
        let (row, col) =
            (self.circuit.arith(op, a.row, b.row), self.circuit.arith(op, a.col, b.col));
        Val::Point(Point { base: a.base.or(b.base), row, col })
    }
}
