//! Whether a symbolic set has a value.

use crate::compile::task::{Op, Term};
use crate::compile::translate::circuit::Circuit;
use crate::compile::translate::encoding::EncodingLayer;
use crate::compile::translate::path::SymbolicState;
use crate::compile::translate::value::{Guarded, Symbolic, SymbolicSet, ValueLayer};
use crate::language::model::{Scalar, Set, Type};

/// Asks a set about one value, without listing it. In each method, `ty` is the type of that value.
#[derive(Clone, Copy)]
pub struct SetMembership<'c> {
    circuit: &'c Circuit,
    encoding: &'c EncodingLayer<'c>,
}

/// A value to look for, in a set and in each of its parts.
struct MemberQuery<'q> {
    state: &'q SymbolicState,
    value: &'q Symbolic,
    ty: &'q Type,
    /// Whether cells off the board count. `wall` contains them all, but lists none.
    counts_outside: bool,
}

impl<'c> SetMembership<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>) -> Self {
        Self { circuit: encoding.values.circuit, encoding }
    }

    /// The language's `in`.
    pub fn contains(
        &self,
        state: &SymbolicState,
        set: &SymbolicSet,
        value: &Symbolic,
        ty: &Type,
    ) -> Term {
        self.search(set, &MemberQuery { state, value, ty, counts_outside: true })
    }

    /// Whether going through a set would meet a value.
    pub fn lists(
        &self,
        state: &SymbolicState,
        set: &SymbolicSet,
        value: &Symbolic,
        ty: &Type,
    ) -> Term {
        self.search(set, &MemberQuery { state, value, ty, counts_outside: false })
    }

    fn search(&self, set: &SymbolicSet, query: &MemberQuery) -> Term {
        let circuit = self.circuit;
        let EncodingLayer { world, values, tiles, pieces, ticks, .. } = self.encoding;
        let ValueLayer { geometry, scalars, bit_sets, .. } = values;
        let &MemberQuery { state, value, ty, counts_outside } = query;
        // Sets may share their parts, so a small one can take very long to search.
        if circuit.budget.count_round().is_err() {
            return Term::FALSE;
        }
        let padded_number = || geometry.padded_number(value.cell());
        match set {
            SymbolicSet::Known(set) => self.is_in_known(set, value, ty),
            SymbolicSet::Tiles { tiles: wanted, chunks } => {
                tiles.test(chunks, padded_number(), |tile| {
                    world.level.board.is_in(*wanted, tile) && (counts_outside || tile.is_some())
                })
            }
            SymbolicSet::Outside => tiles.test(state.tile_chunks(), padded_number(), |tile| {
                counts_outside && tile.is_none()
            }),
            SymbolicSet::LinksFrom(at) => {
                let start = circuit.map(value.term(), |link| {
                    let link = world.level.links.all.get(link as usize);
                    link.map_or(-1, |link| geometry.padded.number(link.from))
                });
                circuit.equal(start, *at)
            }
            SymbolicSet::Bits { domain, chunks } => {
                let rank = scalars.rank(domain, value, ty);
                let by_tick = ticks.and_then(|ticks| ticks.has_rank(chunks, rank));
                by_tick.unwrap_or_else(|| bit_sets.has_rank(chunks, rank))
            }
            SymbolicSet::Reached { body, flood } => {
                circuit.add_flag(Op::Reaches(*flood, pieces.place_of(*body, padded_number())))
            }
            SymbolicSet::Flooded { cells, flood } => match value.known_cell() {
                Some(cell) if !cells.contains(Scalar::Cell(cell)) => Term::FALSE,
                _ => circuit.add_flag(Op::Reaches(*flood, padded_number())),
            },
            SymbolicSet::Listed(members) => self.is_among(members, value),
            SymbolicSet::Range { low, high } => circuit.between(value.term(), *low, *high),
            SymbolicSet::OneOf { index, sets } => {
                circuit.any(sets.iter().zip(0..).map(|(set, own_index)| {
                    let is_chosen = circuit.equal(*index, Term::Const(own_index));
                    circuit.and(is_chosen, self.is_in_known(set, value, ty))
                }))
            }
            SymbolicSet::Union(a, b) => circuit.or(self.search(a, query), self.search(b, query)),
            SymbolicSet::Difference(a, b) => {
                circuit.and_not(self.search(a, query), self.search(b, query))
            }
            SymbolicSet::Either { flag, then, otherwise } => {
                circuit.select_flag(*flag, self.search(then, query), self.search(otherwise, query))
            }
        }
    }

    fn is_in_known(&self, set: &Set, value: &Symbolic, ty: &Type) -> Term {
        if let Some((low, high)) = set.as_ints() {
            return self
                .circuit
                .between(value.term(), Term::Const(low), Term::Const(high));
        }
        self.circuit
            .is_natural(self.encoding.values.scalars.rank(set, value, ty))
    }

    fn is_among(&self, members: &[Guarded], value: &Symbolic) -> Term {
        if let Symbolic::Cell(cell) = value
            && let Some(ticks) = self.encoding.ticks
            && let Some(has_cell) = ticks.has_cell(members, *cell)
        {
            return has_cell;
        }
        let scalars = self.encoding.values.scalars;
        let is_it =
            |member: &Guarded| self.circuit.and(scalars.equal(value, &member.value), member.lanes);
        self.circuit.any(members.iter().map(is_it))
    }
}
