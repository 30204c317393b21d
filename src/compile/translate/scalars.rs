//! Makes, picks and compares symbolic values.

use std::rc::Rc;

use smallvec::smallvec;

use super::translator::Translator;
use super::value::{Point, SetVal, Val, lanes_of, symbol_number};
use crate::compile::task::Term;
use crate::language::model::{BodyId, Scalar};

impl Translator<'_> {
    pub fn constant(&mut self, scalar: Scalar) -> Val {
        Val::Number(Term::Const(match scalar {
            Scalar::Int(number) => number,
            Scalar::Dir(dir) => dir as i64,
            Scalar::Turn(turn) => turn as i64,
            Scalar::Symbol(symbol) => symbol_number(&mut self.symbols, symbol),
            Scalar::Enum(_, value) => value.into(),
            Scalar::Link(link) => link as i64,
            Scalar::Bool(truth) => return Val::Flag(Term::Const(truth.into())),
            Scalar::Cell(cell) => return Val::Point(Point::fixed(cell)),
            // The piece that this body is now.
            Scalar::Piece(body, _) => {
                return Val::Piece(smallvec![(Term::TRUE, body)], self.generation(body));
            }
        }))
    }

    /// The value at an index into a list, which is not empty and holds no pieces.
    pub fn pick(&mut self, index: Term, values: &[Scalar]) -> Val {
        if let Term::Const(index) = index {
            return self.constant(values[index.clamp(0, values.len() as i64 - 1) as usize]);
        }
        let values: Vec<Val> = values.iter().map(|&value| self.constant(value)).collect();
        let at = |index: i64| &values[index.clamp(0, values.len() as i64 - 1) as usize];
        let known = |term| if let Term::Const(value) = term { value } else { 0 };
        match values[0] {
            Val::Flag(_) => {
                Val::Flag(self.circuit.test(index, |index| at(index).term() == Term::TRUE))
            }
            Val::Point(_) => Val::Point(Point::of([0, 1, 2].map(|part| {
                match part {
                    0 if !self.lattice().has_floors => Term::ZERO,
                    _ => self
                        .circuit
                        .map(index, |index| known(at(index).point().parts()[part])),
                }
            }))),
            _ => Val::Number(self.circuit.map(index, |index| known(at(index).term()))),
        }
    }

    /// `a` where the flag is set, else `b`.
    pub fn either(&mut self, flag: Term, a: Val, b: Val) -> Val {
        match (a, b) {
            (a, b) if flag == Term::TRUE || a.is(&b) => a,
            (_, b) if flag == Term::FALSE => b,
            (Val::List(a), Val::List(b)) => self.either_list(flag, &a, &b),
            (Val::Number(a), Val::Number(b)) => Val::Number(self.circuit.select(flag, a, b)),
            (Val::Flag(a), Val::Flag(b)) => Val::Flag(self.circuit.select_flag(flag, a, b)),
            (Val::Point(mut a), Val::Point(mut b)) => {
                if a.base.is_some() != b.base.is_some() {
                    a = self.absolute(a);
                    b = self.absolute(b);
                }
                let base = a.base.zip(b.base).map(|(a, b)| self.circuit.select(flag, a, b));
                Val::Point(Point {
                    base,
                    ..self.zip_parts(a, b, |this, a, b| this.circuit.select(flag, a, b))
                })
            }
            (Val::Piece(a, of_a), Val::Piece(b, of_b)) => {
                let generation = self.circuit.select(flag, of_a, of_b);
                let mut bodies: Vec<BodyId> = a.iter().chain(&b).map(|&(_, body)| body).collect();
                bodies.sort_unstable();
                bodies.dedup();
                let lanes = |body| {
                    (self.circuit.select_flag(flag, lanes_of(&a, body), lanes_of(&b, body)), body)
                };
                Val::Piece(bodies.into_iter().map(lanes).collect(), generation)
            }
            (a, b) => {
                let a = a.set();
                let b = b.set();
                if let (SetVal::Bits(domain, _), _) | (_, SetVal::Bits(domain, _)) = (&*a, &*b)
                    && let Some((a, b)) = self.as_chunks(&a, domain).zip(self.as_chunks(&b, domain))
                {
                    let chunks = a.into_iter().zip(b).map(|(a, b)| self.circuit.select(flag, a, b));
                    return SetVal::Bits(domain.clone(), chunks.collect()).into();
                }
                Val::Set(Rc::new(match (&*a, &*b) {
                    (SetVal::Few(a), SetVal::Few(b)) => SetVal::Few(self.either_few(flag, a, b)),
                    _ => SetVal::Either(flag, a, b),
                }))
            }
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
                let a = self.padded_number(*a);
                let b = self.padded_number(*b);
                self.circuit.equal(a, b)
            }
            (Val::Point(a), Val::Point(b)) => {
                let a = self.absolute(*a);
                let b = self.absolute(*b);
                a.parts().into_iter().zip(b.parts()).fold(Term::TRUE, |all, (a, b)| {
                    let is_equal = self.circuit.equal(a, b);
                    self.circuit.and(all, is_equal)
                })
            }
            (Val::Piece(a, of_a), Val::Piece(b, of_b)) => {
                let is_one_body = a.iter().fold(Term::FALSE, |same, &(lanes, body)| {
                    let both = self.circuit.and(lanes, lanes_of(b, body));
                    self.circuit.or(same, both)
                });
                let is_one_life = self.circuit.equal(*of_a, *of_b);
                self.circuit.and(is_one_body, is_one_life)
            }
            _ => self.circuit.equal(a.term(), b.term()),
        }
    }
}
