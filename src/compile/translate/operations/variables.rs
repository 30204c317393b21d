//! Reads and assigns the level's variables, whether a rule names them or a key chooses them. A value
//! outside the domain refuses the move. `encoding::variables` says what their terms mean.

use super::chosen::Chosen;
use crate::compile::task::{Arith, Term};
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::collections::{ListOperations, SetListing};
use crate::compile::translate::encoding::EncodingLayer;
use crate::compile::translate::path::{Paths, SymbolicState};
use crate::compile::translate::value::{
    Guarded, GuardedBody, ListEntry, Symbolic, SymbolicList, SymbolicSet, ValueLayer,
};
use crate::language::model::{Family, Set, Type, VarKind};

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

    /// The variable that a key chooses. A key that is a piece must be on the board.
    pub fn choose(
        &self,
        paths: &mut Paths,
        family: Family,
        key: &Symbolic,
        ty: &Type,
    ) -> Reachable<Chosen> {
        match family {
            Family::Map(map) => Chosen::of_map(self.encoding, paths, map, key, ty),
            Family::PieceVar(piece_var) => {
                Chosen::of_piece(self.encoding, paths, &key.clone().into_bodies(), piece_var)
            }
        }
    }

    pub fn read(&self, state: &SymbolicState, var: usize) -> Reachable<Symbolic> {
        self.decode(var, &self.encoding.variables.terms(state, var))
    }

    pub fn read_entry(&self, state: &SymbolicState, chosen: &Chosen) -> Reachable<Symbolic> {
        let mut values = Vec::new();
        for part in &chosen.parts {
            let value = self.decode(part.var, &part.load(self.encoding, state)?)?;
            values.push(Guarded { lanes: part.lanes, value });
        }
        self.values.selector.the_one_present(values.into_iter())
    }

    /// The value that a variable has with these terms.
    fn decode(&self, var: usize, terms: &[Term]) -> Reachable<Symbolic> {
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
        self.assign_entry(paths, &Chosen::always(var), value, ty)
    }

    pub fn assign_entry(
        &self,
        paths: &mut Paths,
        chosen: &Chosen,
        value: Symbolic,
        ty: &Type,
    ) -> Reachable<()> {
        for part in &chosen.parts {
            let encode = |paths: &mut Paths| self.encode(paths, part.var, value.clone(), ty);
            if let Some(terms) = paths.only_where(part.lanes, encode)? {
                part.store(self.encoding, paths.state_mut(), &terms)?;
            }
        }
        Ok(())
    }

    /// Gives a piece that has just been added the value of a `with`.
    pub fn give(
        &self,
        paths: &mut Paths,
        piece: &[GuardedBody],
        piece_var: usize,
        value: Symbolic,
        ty: &Type,
    ) -> Reachable<()> {
        let chosen = Chosen::of_piece(self.encoding, paths, piece, piece_var)?;
        self.assign_entry(paths, &chosen, value, ty)
    }

    /// Gives a piece that has just been removed the values of its group's block, so that all members
    /// that are off the board pack alike.
    pub fn reset(&self, state: &mut SymbolicState, piece: &[GuardedBody]) {
        let EncodingLayer { world, variables, .. } = self.encoding;
        for &GuardedBody { lanes, body } in piece {
            let lanes = if piece.len() == 1 { Term::TRUE } else { lanes };
            let body = &world.level.bodies[body];
            let Some(group) = body.group else { continue };
            for (own, fresh) in body.vars.iter().zip(&world.level.fresh_values[group]) {
                variables.set_terms(state, own.var, lanes, &variables.terms_for(own.var, fresh));
            }
        }
    }

    /// The terms that a variable would have with a value.
    fn encode(
        &self,
        paths: &mut Paths,
        var: usize,
        value: Symbolic,
        ty: &Type,
    ) -> Reachable<Vec<Term>> {
        match self.encoding.world.level.vars[var].kind {
            VarKind::Scalar => {
                let rank = self.values.scalars.rank(self.domain(var), &value, ty);
                paths.require(self.circuit.is_natural(rank))?;
                Ok(vec![rank])
            }
            VarKind::Set => self.encode_set(paths, var, &value.into_set(), ty.member()),
            VarKind::List { shortest, longest } => {
                self.encode_list(paths, var, &value.into_list(), shortest, longest, ty.member())
            }
        }
    }

    fn encode_set(
        &self,
        paths: &mut Paths,
        var: usize,
        set: &SymbolicSet,
        member_type: &Type,
    ) -> Reachable<Vec<Term>> {
        if let Some(chunks) = self.values.bit_sets.chunks_of(set, self.domain(var)) {
            return Ok(chunks);
        }
        let members = self.listing.list(paths.state(), set, member_type)?;
        let mut chunks = vec![Term::ZERO; self.encoding.variables.term_count(var)];
        for Guarded { lanes, value } in members {
            let insert =
                |paths: &mut Paths| self.with_member(paths, var, &chunks, &value, member_type);
            let Some(larger) = paths.only_where(lanes, insert)? else { continue };
            for (chunk, new) in chunks.iter_mut().zip(larger) {
                *chunk = self.circuit.select(lanes, new, *chunk);
            }
        }
        Ok(chunks)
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
        self.include_entry(paths, &Chosen::always(var), member, ty, true)
    }

    /// Takes a member out of a set.
    pub fn remove(&self, paths: &mut Paths, var: usize, member: &Symbolic, ty: &Type) {
        let variables = self.encoding.variables;
        let chunks = self.without_member(var, &variables.terms(paths.state(), var), member, ty);
        variables.set_terms(paths.state_mut(), var, Term::TRUE, &chunks);
    }

    /// Adds a member to a set that a key has chosen, or takes it out.
    pub fn include_entry(
        &self,
        paths: &mut Paths,
        chosen: &Chosen,
        member: &Symbolic,
        ty: &Type,
        present: bool,
    ) -> Reachable<()> {
        for part in &chosen.parts {
            let chunks = part.load(self.encoding, paths.state())?;
            let change = |paths: &mut Paths| {
                if present {
                    self.with_member(paths, part.var, &chunks, member, ty)
                } else {
                    Ok(self.without_member(part.var, &chunks, member, ty))
                }
            };
            if let Some(chunks) = paths.only_where(part.lanes, change)? {
                part.store(self.encoding, paths.state_mut(), &chunks)?;
            }
        }
        Ok(())
    }

    fn with_member(
        &self,
        paths: &mut Paths,
        var: usize,
        chunks: &[Term],
        member: &Symbolic,
        ty: &Type,
    ) -> Reachable<Vec<Term>> {
        let ValueLayer { circuit, scalars, bit_sets, .. } = self.values;
        let rank = scalars.rank(self.domain(var), member, ty);
        let with_bit = |(index, &chunk)| circuit.arith(Arith::Or, chunk, bit_sets.bit(index, rank));
        let larger = chunks.iter().enumerate().map(with_bit).collect();
        paths.require(circuit.is_natural(rank))?;
        Ok(larger)
    }

    /// A member that is outside the domain changes nothing.
    fn without_member(
        &self,
        var: usize,
        chunks: &[Term],
        member: &Symbolic,
        ty: &Type,
    ) -> Vec<Term> {
        let ValueLayer { scalars, bit_sets, .. } = self.values;
        let rank = scalars.rank(self.domain(var), member, ty);
        let without_bit = |(index, &chunk)| bit_sets.without(chunk, bit_sets.bit(index, rank));
        chunks.iter().enumerate().map(without_bit).collect()
    }
}
