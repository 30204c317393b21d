//! The terms that stand for a variable, and the order that pieces have by their variables.
//!
//! A scalar has one term: its rank in its domain. A set has a bit for each rank, in chunks. A list's
//! first term is how much longer it is than its shortest, and the others are the ranks of its values.

use crate::compile::task::{Arith, CHUNK_BITS, Layout, Op, Term};
use crate::compile::translate::circuit::Circuit;
use crate::compile::translate::path::SymbolicState;
use crate::language::eval::World;
use crate::language::model::{BodyId, Value, VarKind};

/// Sets are compared by tables of so many of their bits at a time.
const COMPARED_BITS: u32 = 8;
/// Digits are joined into numbers up to this, which leaves a circuit's arithmetic far from overflow.
const LARGEST_JOINED: u64 = 1 << 48;

/// Reads and writes the variables of a symbolic state.
#[derive(Clone, Copy)]
pub struct VariableEncoding<'c> {
    circuit: &'c Circuit,
    world: &'c World<'c>,
    layout: &'c Layout,
}

/// A part of a key by which pieces are ordered.
struct Digit {
    value: Term,
    /// It is less than this.
    radix: u64,
}

impl<'c> VariableEncoding<'c> {
    pub fn new(circuit: &'c Circuit, world: &'c World<'c>, layout: &'c Layout) -> Self {
        Self { circuit, world, layout }
    }

    /// How many terms a variable has.
    pub fn term_count(&self, var: usize) -> usize {
        match self.world.level.vars[var].kind {
            VarKind::Scalar => 1,
            VarKind::Set => self.world.domains[var].len().div_ceil(CHUNK_BITS.into()) as usize,
            VarKind::List { longest, .. } => 1 + longest,
        }
    }

    pub fn terms(&self, state: &SymbolicState, var: usize) -> Vec<Term> {
        let slots = self.layout.vars[var].clone();
        if slots.is_empty() {
            return self.terms_for(var, &self.world.level.vars[var].start);
        }
        state.slots()[slots].to_vec()
    }

    /// Gives a variable new terms in some lanes. One that has no slots stays as it is.
    pub fn set_terms(&self, state: &mut SymbolicState, var: usize, lanes: Term, terms: &[Term]) {
        for (own, &new) in state.slots_mut(self.layout.vars[var].clone()).iter_mut().zip(terms) {
            *own = self.circuit.select(lanes, new, *own);
        }
    }

    /// The terms that a variable has while it holds a value.
    pub fn terms_for(&self, var: usize, value: &Value) -> Vec<Term> {
        let term = |index| Term::Const(self.number_for(var, value, index));
        (0..self.term_count(var)).map(term).collect()
    }

    /// One of `terms_for`.
    pub fn number_for(&self, var: usize, value: &Value, index: usize) -> i64 {
        let rank = |member| self.world.domains[var].rank(member).unwrap_or(0) as i64;
        match (value, self.world.level.vars[var].kind) {
            (Value::Scalar(scalar), _) => rank(*scalar),
            (Value::List(list), VarKind::List { shortest, .. }) => match index.checked_sub(1) {
                Some(position) => list.get(position).map_or(0, |&member| rank(member)),
                None => list.len().saturating_sub(shortest) as i64,
            },
            (set, _) => {
                let width = i64::from(CHUNK_BITS);
                let in_chunk = set.members().map(rank).filter(|rank| rank / width == index as i64);
                in_chunk.fold(0, |chunk, rank| chunk | 1 << (rank % width))
            }
        }
    }

    /// Whether a body's variables may have changed its turn in its class, since the move began.
    pub fn has_changed(&self, state: &SymbolicState, body: BodyId) -> bool {
        let body = &self.world.level.bodies[body];
        let mut slots = body.vars.iter().flat_map(|own| self.layout.vars[own.var].clone());
        let is_as_read = |slot: usize| {
            self.layout.slots[slot].greatest == 0
                || self.circuit.op(state.slots()[slot]) == Some(Op::Read(slot))
        };
        // Solid pieces that have not moved are on different cells, which decide.
        !body.solid && !slots.all(is_as_read)
    }

    /// For each of some bodies, how many of them would come before it on one cell, judging by their
    /// names and variables alone.
    pub fn standings(&self, state: &SymbolicState, bodies: &[BodyId]) -> Vec<Term> {
        let level = self.world.level;
        // Only the variables of one group's members are compared with each other.
        let kin = |body: BodyId| {
            let own = &level.bodies[body];
            (body.min(level.rules.pieces.len()), own.group.filter(|_| !own.vars.is_empty()))
        };
        let keys: Vec<Vec<Term>> = bodies.iter().map(|&body| self.key(state, body)).collect();
        let mut standings = Vec::new();
        for (&body, key) in bodies.iter().zip(&keys) {
            if self.circuit.budget.count_rounds(bodies.len()).is_err() {
                return vec![Term::ZERO; bodies.len()];
            }
            let is_before = |(&other, theirs): (&BodyId, &Vec<Term>)| {
                if kin(other) == kin(body) {
                    self.is_less(theirs, key)
                } else {
                    Term::Const((kin(other) < kin(body)).into())
                }
            };
            standings.push(self.circuit.count(bodies.iter().zip(&keys).map(is_before)));
        }
        standings
    }

    /// Whether one key is less than another that is as long.
    fn is_less(&self, first: &[Term], second: &[Term]) -> Term {
        let circuit = self.circuit;
        let mut is_less = Term::FALSE;
        for (&a, &b) in first.iter().zip(second).rev() {
            if is_less != Term::FALSE {
                is_less = circuit.and(circuit.equal(a, b), is_less);
            }
            is_less = circuit.or(circuit.less(a, b), is_less);
        }
        is_less
    }

    /// Numbers that compare as a body's variables do, from the most significant.
    fn key(&self, state: &SymbolicState, body: BodyId) -> Vec<Term> {
        let circuit = self.circuit;
        let vars = &self.world.level.bodies[body].vars;
        let mut numbers: Vec<Digit> = Vec::new();
        for Digit { value, radix } in vars.iter().flat_map(|own| self.digits(state, own.var)) {
            // The rank of a value outside the domain is negative, though only in refused lanes.
            let value = circuit.clamp(value, 0, radix.saturating_sub(1) as i64);
            match numbers.last_mut() {
                Some(last) if last.radix.saturating_mul(radix) <= LARGEST_JOINED => {
                    let shifted = circuit.arith_by(Arith::Multiply, last.value, radix as i64);
                    last.value = circuit.arith(Arith::Add, shifted, value);
                    last.radix *= radix;
                }
                _ => numbers.push(Digit { value, radix }),
            }
        }
        numbers.into_iter().map(|number| number.value).collect()
    }

    fn digits(&self, state: &SymbolicState, var: usize) -> Vec<Digit> {
        let terms = self.terms(state, var);
        let size = self.world.domains[var].len();
        let of_rank = |&value: &Term| Digit { value, radix: size.max(1) };
        match self.world.level.vars[var].kind {
            VarKind::Scalar => terms.iter().map(of_rank).collect(),
            VarKind::Set => self.digits_of_set(&terms, size),
            // A list is 0 past its end, so its length only breaks ties.
            VarKind::List { shortest, longest } => {
                let length = Digit { value: terms[0], radix: (longest - shortest + 1) as u64 };
                terms[1..].iter().map(of_rank).chain([length]).collect()
            }
        }
    }

    /// Sets compare as the lists of their members do.
    fn digits_of_set(&self, chunks: &[Term], size: u64) -> Vec<Digit> {
        let circuit = self.circuit;
        let mut digits = Vec::new();
        let mut goes_on = Term::FALSE;
        for first in (0..size.div_ceil(COMPARED_BITS.into())).rev() {
            let first = first * u64::from(COMPARED_BITS);
            let chunk = chunks[(first / u64::from(CHUNK_BITS)) as usize];
            let shift = (first % u64::from(CHUNK_BITS)) as i64;
            let shifted = circuit.arith_by(Arith::ShiftRight, chunk, shift);
            let bits = circuit.arith_by(Arith::And, shifted, (1 << COMPARED_BITS) - 1);
            let later = circuit.select(goes_on, Term::Const(1 << COMPARED_BITS), Term::ZERO);
            let value = circuit.map(circuit.arith(Arith::Add, bits, later), listing_order);
            digits.push(Digit { value, radix: 3_u64.pow(COMPARED_BITS) });
            if first > 0 {
                goes_on = circuit.or(goes_on, circuit.less(Term::ZERO, bits));
            }
        }
        digits.reverse();
        digits
    }
}

/// A number by which the lowest `COMPARED_BITS` of a set compare. At each rank, a set that has ended
/// is least, then comes one that has the member, and last one that has only later ones.
fn listing_order(bits: i64) -> i64 {
    let at_rank = |rank: u32| match bits >> rank {
        0 => 0,
        rest if rest & 1 == 1 => 1,
        _ => 2,
    };
    (0..COMPARED_BITS).fold(0, |number, rank| number * 3 + at_rank(rank))
}
