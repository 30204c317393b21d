//! Turns the language's scalars into symbolic values and back, and compares them.

use super::geometry::Geometry;
use super::symbolic::{Symbolic, SymbolicCell, SymbolicSet, dir_of, lanes_of, turn_of};
use super::symbols::SymbolNumbers;
use crate::compile::task::{Arith, Term};
use crate::compile::translate::circuit::{Circuit, Reachable, Unreachable};
use crate::language::model::{Scalar, Set, Type, Value};

/// The most members of a set that are ever listed. Nearly every listed member takes an op, so more
/// would exceed the budget anyway.
pub const MOST_MEMBERS: u64 = 1 << 17;
/// A cell is compared with up to this many others one by one. For more, a table of the whole board
/// is worth its size.
const MOST_COMPARED_CELLS: u64 = 16;
/// The rank of a value that a set does not have.
const NO_RANK: i64 = -1;

/// Encodes scalars as terms.
#[derive(Clone, Copy)]
pub struct Scalars<'c> {
    circuit: &'c Circuit,
    symbols: &'c SymbolNumbers,
    geometry: Geometry<'c>,
}

impl<'c> Scalars<'c> {
    pub fn new(circuit: &'c Circuit, symbols: &'c SymbolNumbers, geometry: Geometry<'c>) -> Self {
        Self { circuit, symbols, geometry }
    }

    /// A scalar that is the same in every lane. A piece is the one that had its body before the
    /// move.
    pub fn constant(&self, scalar: Scalar) -> Symbolic {
        let number = match scalar {
            Scalar::Int(number) => number,
            Scalar::Dir(dir) => dir as i64,
            Scalar::Turn(turn) => turn as i64,
            Scalar::Symbol(symbol) => self.symbols.number(symbol),
            Scalar::Enum(_, value) => value.into(),
            Scalar::Link(link) => link as i64,
            Scalar::Bool(truth) => return Symbolic::Flag(Term::Const(truth.into())),
            Scalar::Cell(cell) => return Symbolic::Cell(SymbolicCell::fixed(cell)),
            Scalar::Piece(body, _) => return Symbolic::of_body(body, Term::ZERO),
        };
        Symbolic::Number(Term::Const(number))
    }

    /// The scalar of a type that a number stands for. A number that cannot occur gives some value
    /// of the type.
    pub fn decode(&self, ty: &Type, number: i64) -> Scalar {
        match ty {
            Type::Bool => Scalar::Bool(number != 0),
            Type::Dir => Scalar::Dir(dir_of(number)),
            Type::Turn => Scalar::Turn(turn_of(number)),
            Type::Symbol => Scalar::Symbol(self.symbols.symbol_or_blank(number)),
            Type::Enum(kind) => Scalar::Enum(*kind as u32, number as u32),
            Type::Link => Scalar::Link(number as usize),
            _ => Scalar::Int(number),
        }
    }

    /// The scalar at an index into a list, which is not empty and holds no pieces.
    pub fn pick(&self, index: Term, scalars: &[Scalar]) -> Symbolic {
        let clamped = |index: i64| index.clamp(0, scalars.len() as i64 - 1) as usize;
        if let Term::Const(index) = index {
            return self.constant(scalars[clamped(index)]);
        }
        if let Scalar::Cell(_) = scalars[0] {
            let cell_at = |index| scalars[clamped(index)].cell();
            return Symbolic::Cell(self.geometry.pick(index, cell_at));
        }
        let encode = |&scalar: &Scalar| self.circuit.least(self.constant(scalar).term());
        let numbers: Vec<i64> = scalars.iter().map(encode).collect();
        if let Scalar::Bool(_) = scalars[0] {
            Symbolic::Flag(self.circuit.test(index, |index| numbers[clamped(index)] != 0))
        } else {
            Symbolic::Number(self.circuit.map(index, |index| numbers[clamped(index)]))
        }
    }

    /// The value at an index into the values of an attribute, which are all scalars or all sets.
    pub fn pick_attribute(&self, index: Term, values: Vec<Value>) -> Reachable<Symbolic> {
        let mut scalars = Vec::new();
        let mut sets = Vec::new();
        for value in values {
            match value {
                Value::Scalar(scalar) => scalars.push(scalar),
                Value::Set(set) => sets.push(set),
                Value::List(_) => unreachable!("no attribute is a list"),
            }
        }
        if !scalars.is_empty() {
            Ok(self.pick(index, &scalars))
        } else if !sets.is_empty() {
            Ok(SymbolicSet::OneOf { index, sets }.into())
        } else {
            Err(Unreachable)
        }
    }

    /// Whether two scalars of one type are equal. For pieces, this is the language's `is`.
    pub fn equal(&self, a: &Symbolic, b: &Symbolic) -> Term {
        let circuit = self.circuit;
        match (a, b) {
            (Symbolic::Flag(a), Symbolic::Flag(b)) => circuit.select_flag(*a, *b, circuit.not(*b)),
            (Symbolic::Cell(a), Symbolic::Cell(b)) => self.geometry.equal(*a, *b),
            (
                Symbolic::Piece { bodies: a, generation: a_generation },
                Symbolic::Piece { bodies: b, generation: b_generation },
            ) => {
                let both = a.iter().map(|a| circuit.and(a.lanes, lanes_of(b, a.body)));
                let is_same_body = circuit.any(both);
                circuit.and(is_same_body, circuit.equal(*a_generation, *b_generation))
            }
            _ => circuit.equal(a.term(), b.term()),
        }
    }

    /// The member of a domain that has a rank.
    pub fn with_rank(&self, domain: &Set, rank: Term) -> Reachable<Symbolic> {
        if let Some((low, _)) = domain.as_ints() {
            return Ok(Symbolic::Number(self.circuit.arith_by(Arith::Add, rank, low)));
        }
        if domain.len() > MOST_MEMBERS {
            return self.circuit.budget.give_up();
        }
        let members: Vec<Scalar> = domain.iter().collect();
        let is_on_board =
            |member: &Scalar| matches!(*member, Scalar::Cell(cell) if self.geometry.contains(cell));
        if !members.iter().all(is_on_board) {
            return Ok(self.pick(rank, &members));
        }
        // One table of padded numbers does the work of a table for each coordinate.
        let number = |member: &Scalar| Scalar::Int(self.geometry.padded.number(member.cell()));
        let numbers: Vec<Scalar> = members.iter().map(number).collect();
        Ok(Symbolic::Cell(SymbolicCell::at(self.pick(rank, &numbers).term())))
    }

    /// The rank of a value of type `ty` in a set, or a negative number if the set lacks it.
    pub fn rank(&self, set: &Set, value: &Symbolic, ty: &Type) -> Term {
        let circuit = self.circuit;
        let rank_of = |scalar| set.rank(scalar).map_or(NO_RANK, |rank| rank as i64);
        if let Symbolic::Number(number) = *value {
            if let Some((low, high)) = set.as_ints() {
                return self.rank_in_range(number, low, high);
            }
            if circuit.width(number) <= MOST_MEMBERS {
                return circuit.map(number, |number| rank_of(self.decode(ty, number)));
            }
        }
        if let Symbolic::Cell(cell) = *value {
            if let Some(cell) = cell.known() {
                return Term::Const(rank_of(Scalar::Cell(cell)));
            }
            if set.iter().all(|member| self.geometry.contains(member.cell())) {
                let number = self.geometry.padded_number(cell);
                if circuit.is_foldable(number) || set.len() > MOST_COMPARED_CELLS {
                    let padded = self.geometry.padded;
                    return circuit.map(number, |at| rank_of(Scalar::Cell(padded.cell(at))));
                }
            }
        }

        // No table serves, so the value is compared with each member.
        if set.len() > MOST_MEMBERS {
            return circuit.fail();
        }
        let mut rank = Term::Const(NO_RANK);
        for (member, index) in set.iter().zip(0..) {
            let is_it = self.equal(value, &self.constant(member));
            rank = circuit.select(is_it, Term::Const(index), rank);
        }
        rank
    }

    fn rank_in_range(&self, number: Term, low: i64, high: i64) -> Term {
        let circuit = self.circuit;
        let is_inside = circuit.between(number, Term::Const(low), Term::Const(high));
        let rank = circuit.arith_by(Arith::Subtract, number, low);
        // Clamping changes no rank that is used, but it keeps the rank's interval narrow.
        let rank = circuit.arith_by(Arith::Min, rank, high.saturating_sub(low));
        let rank = circuit.arith_by(Arith::Max, rank, 0);
        circuit.select(is_inside, rank, Term::Const(NO_RANK))
    }
}
