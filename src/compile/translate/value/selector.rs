//! Chooses between symbolic values of any type, lane by lane. This is how the values of two
//! branches become one where the branches join.

use std::rc::Rc;

use super::bit_sets::{AlignedChunks, BitSets};
use super::geometry::Geometry;
use super::symbolic::{
    Guarded, GuardedBodies, GuardedBody, ListEntry, Symbolic, SymbolicCell, SymbolicList,
    SymbolicSet, lanes_of,
};
use crate::compile::task::Term;
use crate::compile::translate::circuit::{Circuit, Reachable, Unreachable};
use crate::language::model::BodyId;

/// Extends `Circuit::select` from terms to values. Each of its methods that takes a flag gives `a`
/// where the flag is set, and `b` elsewhere.
#[derive(Clone, Copy)]
pub struct Selector<'c> {
    circuit: &'c Circuit,
    geometry: Geometry<'c>,
    bit_sets: BitSets<'c>,
}

impl<'c> Selector<'c> {
    pub fn new(circuit: &'c Circuit, geometry: Geometry<'c>, bit_sets: BitSets<'c>) -> Self {
        Self { circuit, geometry, bit_sets }
    }

    pub fn select(&self, flag: Term, a: Symbolic, b: Symbolic) -> Symbolic {
        if flag == Term::TRUE || a.is_identical(&b) {
            return a;
        }
        if flag == Term::FALSE {
            return b;
        }
        match a {
            Symbolic::Number(a) => Symbolic::Number(self.circuit.select(flag, a, b.term())),
            Symbolic::Flag(a) => Symbolic::Flag(self.circuit.select_flag(flag, a, b.term())),
            Symbolic::Cell(a) => Symbolic::Cell(self.select_cell(flag, a, b.cell())),
            Symbolic::Piece { bodies: a_bodies, generation: a_generation } => {
                let Symbolic::Piece { bodies: b_bodies, generation: b_generation } = b else {
                    unreachable!("the checker promised a piece")
                };
                let generation = self.circuit.select(flag, a_generation, b_generation);
                let bodies = self.select_bodies(flag, &a_bodies, &b_bodies);
                Symbolic::Piece { bodies, generation }
            }
            Symbolic::Set(a) => self.select_set(flag, a, b.into_set()).into(),
            Symbolic::List(a) => self.select_list(flag, &a, &b.into_list()).into(),
        }
    }

    /// Of some values whose lanes do not overlap, in each lane the one that is there.
    pub fn the_one_present(&self, values: impl Iterator<Item = Guarded>) -> Reachable<Symbolic> {
        let mut values = values.filter(|guarded| guarded.lanes != Term::FALSE);
        let mut chosen = values.next().ok_or(Unreachable)?.value;
        for Guarded { lanes, value } in values {
            chosen = self.select(lanes, value, chosen);
        }
        Ok(chosen)
    }

    fn select_cell(&self, flag: Term, mut a: SymbolicCell, mut b: SymbolicCell) -> SymbolicCell {
        if a.base.is_some() != b.base.is_some() {
            a = self.geometry.absolute(a);
            b = self.geometry.absolute(b);
        }
        let select = |a, b| self.circuit.select(flag, a, b);
        let base = a.base.zip(b.base).map(|(a, b)| select(a, b));
        SymbolicCell { base, ..self.geometry.zip(a, b, select) }
    }

    fn select_bodies(&self, flag: Term, a: &[GuardedBody], b: &[GuardedBody]) -> GuardedBodies {
        let mut bodies: Vec<BodyId> = a.iter().chain(b).map(|candidate| candidate.body).collect();
        bodies.sort_unstable();
        bodies.dedup();
        let guarded = |body| {
            let lanes = self.circuit.select_flag(flag, lanes_of(a, body), lanes_of(b, body));
            GuardedBody { lanes, body }
        };
        bodies.into_iter().map(guarded).collect()
    }

    fn select_set(&self, flag: Term, a: Rc<SymbolicSet>, b: Rc<SymbolicSet>) -> SymbolicSet {
        if let Some(AlignedChunks { domain, first, second }) = self.bit_sets.align(&a, &b) {
            let pairs = first.into_iter().zip(second);
            let chunks = pairs.map(|(a, b)| self.circuit.select(flag, a, b)).collect();
            return SymbolicSet::Bits { domain, chunks };
        }
        if let SymbolicSet::Listed(a) = &*a
            && let SymbolicSet::Listed(b) = &*b
        {
            return SymbolicSet::Listed(self.select_members(flag, a, b));
        }
        SymbolicSet::Either { flag, then: a, otherwise: b }
    }

    /// Chooses between the members of two listed sets. Usually one was made by adding to the other,
    /// so the members that both start with are kept once.
    pub fn select_members(&self, flag: Term, a: &[Guarded], b: &[Guarded]) -> Vec<Guarded> {
        let pairs = a.iter().zip(b);
        let shared = pairs
            .clone()
            .take_while(|(a, b)| a.value.is_identical(&b.value))
            .count();
        let member = |in_a, in_b, value: &Symbolic| Guarded {
            lanes: self.circuit.select_flag(flag, in_a, in_b),
            value: value.clone(),
        };
        let in_both = pairs.take(shared).map(|(a, b)| member(a.lanes, b.lanes, &a.value));
        let only_in_a = a[shared..].iter().map(|a| member(a.lanes, Term::FALSE, &a.value));
        let only_in_b = b[shared..].iter().map(|b| member(Term::FALSE, b.lanes, &b.value));
        in_both.chain(only_in_a).chain(only_in_b).collect()
    }

    fn select_list(&self, flag: Term, a: &SymbolicList, b: &SymbolicList) -> SymbolicList {
        // The shorter list is filled up with the other's entries, present in no lane.
        let entry_of = |list: &SymbolicList, other: &SymbolicList, index: usize| {
            let filler = || ListEntry { lanes: Term::FALSE, ..other.entries[index].clone() };
            list.entries.get(index).cloned().unwrap_or_else(filler)
        };
        let mut entries = Vec::new();
        for index in 0..a.entries.len().max(b.entries.len()) {
            let of_a = entry_of(a, b, index);
            let of_b = entry_of(b, a, index);
            entries.push(ListEntry {
                lanes: self.circuit.select_flag(flag, of_a.lanes, of_b.lanes),
                position: self.circuit.select(flag, of_a.position, of_b.position),
                value: self.select(flag, of_a.value, of_b.value),
            });
        }
        SymbolicList { entries, len: self.circuit.select(flag, a.len, b.len) }
    }
}
