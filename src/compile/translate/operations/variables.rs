//! Reads and assigns the level's variables.
//!
//! A scalar's slot holds its rank in its domain. A set's slots hold a bit for each rank. A list's
//! first slot holds how much longer it is than its shortest, and the others the ranks of its
//! values. A value outside the domain refuses the move.

use crate::compile::task::{Arith, Term};
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::collections::{ListOperations, SetListing};
use crate::compile::translate::encoding::EncodingLayer;
use crate::compile::translate::path::{Paths, SymbolicState};
use crate::compile::translate::value::{
    Guarded, ListEntry, Symbolic, SymbolicList, SymbolicSet, ValueLayer,
};
use crate::language::model::{Set, Type, VarKind};

/// Accesses variables. In each method, `ty` is the type of the value that is given.
pub struct VariableAccess<'c> {
    circuit: &'c Circuit,
    values: ValueLayer<'c>,
    encoding: &'c EncodingLayer<'c>,
    listing: SetListing<'c>,
    lists: ListOperations<'c>,
}

impl<'c> VariableAccess<'c> {
    pub fn new(
        encoding: &'c EncodingLayer<'c>,
        listing: SetListing<'c>,
        lists: ListOperations<'c>,
    ) -> Self {
        Self { circuit: encoding.values.circuit, values: encoding.values, encoding, listing, lists }
    }

    fn domain(&self, var: usize) -> &'c Set {
        &self.encoding.world.domains[var]
    }

    fn terms_mut<'p>(&self, paths: &'p mut Paths, var: usize) -> &'p mut [Term] {
        paths.state_mut().slots_mut(self.encoding.layout.vars[var].clone())
    }

    pub fn read(&self, state: &SymbolicState, var: usize) -> Reachable<Symbolic> {
        let terms = &state.slots()[self.encoding.layout.vars[var].clone()];
        let domain = self.domain(var);
        match self.encoding.world.level.vars[var].kind {
            VarKind::Scalar => self.values.scalars.with_rank(domain, terms[0]),
            VarKind::Set => {
                Ok(SymbolicSet::Bits { domain: domain.clone(), chunks: terms.to_vec() }.into())
            }
            VarKind::List { shortest, .. } => Ok(self.read_list(domain, terms, shortest)?.into()),
        }
    }

    fn read_list(&self, domain: &Set, terms: &[Term], shortest: usize) -> Reachable<SymbolicList> {
        let circuit = self.circuit;
        let len = circuit.arith_by(Arith::Add, terms[0], shortest as i64);
        let ranks = if domain.is_empty() { &[] } else { &terms[1..] };
        let mut entries = Vec::with_capacity(ranks.len());
        for (&rank, position) in ranks.iter().zip(1..) {
            entries.push(ListEntry {
                lanes: circuit.less(Term::Const(position - 1), len),
                position: Term::Const(position),
                value: self.values.scalars.with_rank(domain, rank)?,
            });
        }
        circuit.budget.count_rounds(terms.len())?;
        Ok(SymbolicList { entries, len })
    }

    pub fn assign(
        &self,
        paths: &mut Paths,
        var: usize,
        value: Symbolic,
        ty: &Type,
    ) -> Reachable<()> {
        match self.encoding.world.level.vars[var].kind {
            VarKind::Scalar => {
                let rank = self.values.scalars.rank(self.domain(var), &value, ty);
                self.terms_mut(paths, var)[0] = rank;
                paths.require(self.circuit.is_natural(rank))
            }
            VarKind::Set => self.assign_set(paths, var, &value.into_set(), ty.member()),
            VarKind::List { shortest, longest } => {
                let list = value.into_list();
                let terms = self.encode_list(paths, var, &list, shortest, longest, ty.member())?;
                self.terms_mut(paths, var).copy_from_slice(&terms);
                Ok(())
            }
        }
    }

    fn assign_set(
        &self,
        paths: &mut Paths,
        var: usize,
        set: &SymbolicSet,
        member_type: &Type,
    ) -> Reachable<()> {
        if let Some(chunks) = self.values.bit_sets.chunks_of(set, self.domain(var)) {
            self.terms_mut(paths, var).copy_from_slice(&chunks);
            return Ok(());
        }
        let members = self.listing.list(paths.state(), set, member_type)?;
        self.terms_mut(paths, var).fill(Term::ZERO);
        for Guarded { lanes, value } in members {
            paths.only_where(lanes, |paths| self.insert(paths, var, &value, member_type))?;
        }
        Ok(())
    }

    fn encode_list(
        &self,
        paths: &mut Paths,
        var: usize,
        list: &SymbolicList,
        shortest: usize,
        longest: usize,
        member_type: &Type,
    ) -> Reachable<Vec<Term>> {
        let circuit = self.circuit;
        // The slots past the list's end stay 0, so that equal lists pack alike.
        let mut terms = vec![Term::ZERO; 1 + longest];
        let shortest = shortest as i64;
        let longest = longest as i64;
        paths.require(circuit.less(list.len, Term::Const(longest + 1)))?;
        let len = circuit.clamp(list.len, shortest, longest);
        terms[0] = circuit.arith_by(Arith::Subtract, len, shortest);
        for entry in &list.entries {
            let rank = self.values.scalars.rank(self.domain(var), &entry.value, member_type);
            let is_outside = circuit.and(circuit.less(rank, Term::ZERO), entry.lanes);
            paths.require(circuit.not(is_outside))?;
            let (first, last) = circuit.interval(entry.position);
            for position in first.max(1)..=last.min(longest) {
                circuit.budget.count_round()?;
                let is_here = self.lists.is_at(entry, Term::Const(position));
                terms[position as usize] = circuit.select(is_here, rank, terms[position as usize]);
            }
        }
        Ok(terms)
    }

    /// Adds a member to a set.
    pub fn insert(
        &self,
        paths: &mut Paths,
        var: usize,
        member: &Symbolic,
        ty: &Type,
    ) -> Reachable<()> {
        let ValueLayer { circuit, scalars, bit_sets, .. } = self.values;
        let rank = scalars.rank(self.domain(var), member, ty);
        for (index, chunk) in self.terms_mut(paths, var).iter_mut().enumerate() {
            *chunk = circuit.arith(Arith::Or, *chunk, bit_sets.bit(index, rank));
        }
        paths.require(circuit.is_natural(rank))
    }

    /// Takes a member out of a set. One that is outside the domain changes nothing.
    pub fn remove(&self, paths: &mut Paths, var: usize, member: &Symbolic, ty: &Type) {
        let ValueLayer { scalars, bit_sets, .. } = self.values;
        let rank = scalars.rank(self.domain(var), member, ty);
        for (index, chunk) in self.terms_mut(paths, var).iter_mut().enumerate() {
            *chunk = bit_sets.without(*chunk, bit_sets.bit(index, rank));
        }
    }
}
