//! Lists the members of a symbolic set, and does what needs such a list.
//!
//! A set is listed in two steps. The *candidates* are all constants that it may have in any lane.
//! Each of them is then tested for membership, which gives the lanes where it is there.

use std::rc::Rc;

use super::membership::SetMembership;
use crate::compile::task::{Arith, Term};
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::encoding::EncodingLayer;
use crate::compile::translate::path::SymbolicState;
use crate::compile::translate::value::{
    AlignedChunks, Guarded, MOST_MEMBERS, Symbolic, SymbolicSet,
};
use crate::language::eval::symbol_range;
use crate::language::model::{Cell, Scalar, Set, TileSet, Type};

/// The most values of a set that are each compared with every other, to tell which are the same.
const MOST_COMPARED: usize = 64;
/// How deep a set's parts are looked into, since locals may double their number at each level.
const MOST_NESTED: usize = 6;

/// Lists sets. In each method, `ty` is the type of the members.
#[derive(Clone, Copy)]
pub struct SetListing<'c> {
    circuit: &'c Circuit,
    encoding: &'c EncodingLayer<'c>,
    membership: SetMembership<'c>,
}

/// A set with no parts.
struct FlatSet {
    members: Vec<Guarded>,
    /// The lanes where it also has all cells off the board, as `wall` does.
    has_outside: Term,
}

impl<'c> SetListing<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>, membership: SetMembership<'c>) -> Self {
        Self { circuit: encoding.values.circuit, encoding, membership }
    }

    /// All that a set may have, once each. They are in domain order, unless they are pieces.
    pub fn list(
        &self,
        state: &SymbolicState,
        set: &SymbolicSet,
        ty: &Type,
    ) -> Reachable<Vec<Guarded>> {
        let EncodingLayer { world, values, pieces, .. } = self.encoding;
        let mut candidates = Vec::new();
        self.add_candidates(set, ty, &mut candidates)?;
        candidates.sort();
        candidates.dedup();

        let tiles_are_fixed = !world.level.rules.assigns_symbols;
        let has_every_candidate = matches!(set, SymbolicSet::Known(_))
            || matches!(set, SymbolicSet::Tiles { .. }) && tiles_are_fixed;
        let mut members = Vec::new();
        for candidate in candidates {
            let value = match candidate {
                Scalar::Piece(body, _) => pieces.piece(state, body),
                scalar => values.scalars.constant(scalar),
            };
            let is_member = if has_every_candidate {
                Term::TRUE
            } else {
                self.membership.lists(state, set, &value, ty)
            };
            let lanes = self.circuit.and(is_member, pieces.is_present(state, &value));
            if lanes != Term::FALSE {
                members.push(Guarded { lanes, value });
            }
        }
        Ok(members)
    }

    /// All that a set may have, in any order, and in each lane once each.
    ///
    /// `{p, p + N}` may have any cell of the board, but has only two at a time. Its own two values
    /// then stand for it, the second in the lanes where it differs from the first.
    pub fn list_in_any_order(
        &self,
        state: &SymbolicState,
        set: &SymbolicSet,
        ty: &Type,
    ) -> Reachable<Vec<Guarded>> {
        if *ty == Type::Piece || !is_given_one_by_one(set, MOST_NESTED) {
            return self.list(state, set, ty);
        }
        let mut members = self.flatten(state, set, ty)?.members;
        let count = members.len();
        // Constants fold better, so they are kept unless they are many more.
        if count > MOST_COMPARED || !self.has_more_candidates(&members, 2 * count) {
            return self.list(state, set, ty);
        }
        for later in 0..members.len() {
            for earlier in 0..later {
                let scalars = self.encoding.values.scalars;
                let is_same = scalars.equal(&members[earlier].value, &members[later].value);
                let is_repeated = self.circuit.and(members[earlier].lanes, is_same);
                members[later].lanes = self.circuit.and_not(members[later].lanes, is_repeated);
            }
        }
        Ok(members)
    }

    /// Whether some one of these values may be more than so many constants.
    fn has_more_candidates(&self, members: &[Guarded], most: usize) -> bool {
        let geometry = self.encoding.values.geometry;
        let candidates = |member: &Guarded| match &member.value {
            Symbolic::Cell(cell) => {
                let widths = geometry
                    .absolute(*cell)
                    .coordinates()
                    .map(|line| self.circuit.width(line));
                widths.into_iter().fold(1, u64::saturating_mul)
            }
            value => self.circuit.width(value.term()),
        };
        members.iter().any(|member| candidates(member) > most as u64)
    }

    /// Adds every constant that a set may have.
    fn add_candidates(&self, set: &SymbolicSet, ty: &Type, all: &mut Vec<Scalar>) -> Reachable<()> {
        let circuit = self.circuit;
        circuit.budget.count_round()?;
        match set {
            SymbolicSet::Known(set)
            | SymbolicSet::Bits { domain: set, .. }
            | SymbolicSet::Flooded { cells: set, .. } => self.add_some(all, &mut set.iter()),
            SymbolicSet::Tiles { tiles, .. } => {
                self.add_some(all, &mut self.cells_that_may_be(*tiles))
            }
            SymbolicSet::Outside => Ok(()),
            SymbolicSet::LinksFrom(_) => {
                let count = self.encoding.world.level.links.all.len();
                self.add_some(all, &mut (0..count).map(Scalar::Link))
            }
            SymbolicSet::Reached { body, .. } => {
                let places = self.encoding.pieces.place_cells(*body);
                self.add_some(all, &mut places.iter().map(|place| Scalar::Cell(place.cell)))
            }
            SymbolicSet::Range { low, high } => {
                let numbers = circuit.least(*low)..=circuit.greatest(*high);
                self.add_some(all, &mut numbers.map(Scalar::Int))
            }
            SymbolicSet::OneOf { sets, .. } => {
                self.add_some(all, &mut sets.iter().flat_map(Set::iter))
            }
            SymbolicSet::Listed(members) => members
                .iter()
                .try_for_each(|member| self.add_possible(&member.value, ty, all)),
            SymbolicSet::Difference(a, _) => self.add_candidates(a, ty, all),
            SymbolicSet::Union(a, b) | SymbolicSet::Either { then: a, otherwise: b, .. } => {
                self.add_candidates(a, ty, all)?;
                self.add_candidates(b, ty, all)
            }
        }
    }

    /// Adds every constant that a value may be, and perhaps more.
    fn add_possible(&self, value: &Symbolic, ty: &Type, all: &mut Vec<Scalar>) -> Reachable<()> {
        let values = self.encoding.values;
        let numbers = |term| self.circuit.least(term)..=self.circuit.greatest(term);
        if let Symbolic::Piece { bodies, .. } = value {
            return self.add_some(all, &mut bodies.iter().map(|own| Scalar::Piece(own.body, 0)));
        }
        if let Symbolic::Cell(cell) = value {
            let cell = values.geometry.absolute(*cell);
            let cells_in_row = |floor, row| {
                numbers(cell.col).map(move |col| Scalar::Cell(Cell { floor, row, col }))
            };
            let cells_on_floor =
                |floor| numbers(cell.row).flat_map(move |row| cells_in_row(floor, row));
            return self.add_some(all, &mut numbers(cell.floor).flat_map(cells_on_floor));
        }
        let decode = |number| values.scalars.decode(ty, number);
        self.add_some(all, &mut numbers(value.term()).map(decode))
    }

    /// Adds candidates, of which there may be almost endlessly many. Gives up if the different ones
    /// become too many to list.
    fn add_some(
        &self,
        all: &mut Vec<Scalar>,
        more: &mut dyn Iterator<Item = Scalar>,
    ) -> Reachable<()> {
        let most = MOST_MEMBERS as usize;
        all.extend(more.take(most + 1));
        if all.len() > most {
            all.sort();
            all.dedup();
        }
        if all.len() > most { self.circuit.budget.give_up() } else { Ok(()) }
    }

    /// The cells that have one of some tiles in any state.
    fn cells_that_may_be(&self, tiles: TileSet) -> impl Iterator<Item = Scalar> {
        let board = &self.encoding.world.level.board;
        let tiling = &self.encoding.world.tiling;
        board.cells().filter_map(move |(index, cell)| {
            let mut faces = tiling.run(&tiling.kind_at(board, index).faces).iter();
            let may_be =
                faces.any(|face| board.is_in(tiles, Some(&board.tiles[face.tile as usize])));
            may_be.then_some(Scalar::Cell(cell))
        })
    }

    pub fn size(&self, state: &SymbolicState, set: &SymbolicSet, ty: &Type) -> Reachable<Term> {
        let circuit = self.circuit;
        // A set that is too large to list is an error, which only listing it would notice.
        if let SymbolicSet::OneOf { index, sets } = set
            && sets.iter().all(|set| set.len() <= Set::MAX_LISTED)
        {
            let len_at = |index: i64| sets.get(index as usize).map_or(0, Set::len) as i64;
            return Ok(circuit.map(*index, len_at));
        }
        let counts: Vec<Term> = if let SymbolicSet::Bits { chunks, .. } = set {
            chunks
                .iter()
                .map(|&chunk| circuit.arith(Arith::CountCommon, chunk, chunk))
                .collect()
        } else {
            self.list(state, set, ty)?
                .iter()
                .map(|member| circuit.one_if(member.lanes))
                .collect()
        };
        Ok(circuit.sum(counts))
    }

    pub fn equal(
        &self,
        state: &SymbolicState,
        a: Rc<SymbolicSet>,
        b: Rc<SymbolicSet>,
        ty: &Type,
    ) -> Reachable<Term> {
        let circuit = self.circuit;
        if let Some(AlignedChunks { first, second, .. }) =
            self.encoding.values.bit_sets.align(&a, &b)
        {
            return Ok(circuit.all(first.into_iter().zip(second).map(|(a, b)| circuit.equal(a, b))));
        }
        let only_in_a = Rc::new(SymbolicSet::Difference(a.clone(), b.clone()));
        let only_in_b = Rc::new(SymbolicSet::Difference(b, a));
        let mut are_equal = Term::TRUE;
        for difference in self.list(state, &SymbolicSet::Union(only_in_a, only_in_b), ty)? {
            are_equal = circuit.and_not(are_equal, difference.lanes);
        }
        Ok(are_equal)
    }

    /// The first cells of a set of pieces.
    pub fn places_of(&self, state: &SymbolicState, pieces: &SymbolicSet) -> Reachable<SymbolicSet> {
        let mut cells = Vec::new();
        for Guarded { lanes, value } in self.list(state, pieces, &Type::Piece)? {
            let cell = self.encoding.pieces.cell_of(state, &value.into_bodies());
            cells.push(Guarded { lanes, value: Symbolic::Cell(cell) });
        }
        Ok(SymbolicSet::Listed(cells))
    }

    /// The numbers or the symbols from `low` to `high`.
    pub fn range(&self, low: Term, high: Term, ty: &Type) -> Reachable<SymbolicSet> {
        if *ty == Type::Symbol {
            return self.symbol_range(low, high);
        }
        if let Term::Const(low) = low
            && let Term::Const(high) = high
        {
            return Ok(SymbolicSet::Known(Set::ints(low, high)));
        }
        Ok(SymbolicSet::Range { low, high })
    }

    /// A known set for each symbol that `high` may be.
    fn symbol_range(&self, low: Term, high: Term) -> Reachable<SymbolicSet> {
        let symbols = self.encoding.values.symbols;
        let Term::Const(low) = low else { return self.circuit.budget.give_up() };
        let (first, last) = self.circuit.interval(high);
        let range_to = |high| symbol_range(symbols.symbol(low)?, symbols.symbol(high)?).ok();
        let Some(sets) = (first..=last).map(range_to).collect() else {
            return self.circuit.budget.give_up();
        };
        Ok(SymbolicSet::OneOf { index: self.circuit.arith_by(Arith::Subtract, high, first), sets })
    }

    /// Checks a set that is joined to another, or that has members taken away. To list the result,
    /// the evaluator lists this first, which is an error if it is too large. The circuit would not
    /// notice, so such rules get no task.
    pub fn check_listable(&self, set: &SymbolicSet, ty: &Type) -> Reachable<()> {
        if *ty == Type::Int && self.most_numbers(set)? > Set::MAX_LISTED / 2 {
            return self.circuit.budget.give_up();
        }
        Ok(())
    }

    /// The most members that a set of numbers may have, apart from those that are given one by one.
    fn most_numbers(&self, set: &SymbolicSet) -> Reachable<u64> {
        self.circuit.budget.count_round()?;
        Ok(match set {
            SymbolicSet::Known(set) | SymbolicSet::Bits { domain: set, .. } => set.len(),
            SymbolicSet::OneOf { sets, .. } => sets.iter().map(Set::len).max().unwrap_or(0),
            SymbolicSet::Range { low, high } => {
                Set::ints(self.circuit.least(*low), self.circuit.greatest(*high)).len()
            }
            SymbolicSet::Difference(a, _) => self.most_numbers(a)?,
            SymbolicSet::Union(a, b) | SymbolicSet::Either { then: a, otherwise: b, .. } => {
                self.most_numbers(a)?.saturating_add(self.most_numbers(b)?)
            }
            SymbolicSet::Listed(_)
            | SymbolicSet::Tiles { .. }
            | SymbolicSet::Outside
            | SymbolicSet::LinksFrom(_)
            | SymbolicSet::Reached { .. }
            | SymbolicSet::Flooded { .. } => 0,
        })
    }

    /// The same set, as a plain list of members. A set that is assigned to a local is kept so, or
    /// a loop would nest it ever deeper.
    pub fn flattened(
        &self,
        state: &SymbolicState,
        set: &SymbolicSet,
        ty: &Type,
    ) -> Reachable<SymbolicSet> {
        let FlatSet { members, has_outside } = self.flatten(state, set, ty)?;
        self.circuit.budget.count_rounds(members.len())?;
        let listed = SymbolicSet::Listed(members);
        if has_outside == Term::FALSE {
            return Ok(listed);
        }
        let outside = SymbolicSet::Either {
            flag: has_outside,
            then: Rc::new(SymbolicSet::Outside),
            otherwise: Rc::new(SymbolicSet::Listed(Vec::new())),
        };
        Ok(SymbolicSet::Union(Rc::new(listed), Rc::new(outside)))
    }

    fn flatten(&self, state: &SymbolicState, set: &SymbolicSet, ty: &Type) -> Reachable<FlatSet> {
        let circuit = self.circuit;
        circuit.budget.count_round()?;
        Ok(match set {
            SymbolicSet::Listed(members) => {
                FlatSet { members: members.clone(), has_outside: Term::FALSE }
            }
            SymbolicSet::Union(a, b) => {
                let mut flat = self.flatten(state, a, ty)?;
                let added = self.flatten(state, b, ty)?;
                flat.members.extend(added.members);
                flat.has_outside = circuit.or(flat.has_outside, added.has_outside);
                flat
            }
            SymbolicSet::Difference(a, b) => {
                let mut flat = self.flatten(state, a, ty)?;
                for member in &mut flat.members {
                    let is_removed = self.membership.lists(state, b, &member.value, ty);
                    member.lanes = circuit.and_not(member.lanes, is_removed);
                }
                flat.members.retain(|member| member.lanes != Term::FALSE);
                if flat.has_outside != Term::FALSE {
                    let removed = self.flatten(state, b, ty)?;
                    flat.has_outside = circuit.and_not(flat.has_outside, removed.has_outside);
                }
                flat
            }
            SymbolicSet::Either { flag, then, otherwise } => {
                let selector = self.encoding.values.selector;
                let a = self.flatten(state, then, ty)?;
                let b = self.flatten(state, otherwise, ty)?;
                FlatSet {
                    members: selector.select_members(*flag, &a.members, &b.members),
                    has_outside: circuit.select_flag(*flag, a.has_outside, b.has_outside),
                }
            }
            SymbolicSet::Tiles { tiles: TileSet::Walls, .. } | SymbolicSet::Outside => {
                FlatSet { members: self.list(state, set, ty)?, has_outside: Term::TRUE }
            }
            SymbolicSet::Known(_)
            | SymbolicSet::Tiles { .. }
            | SymbolicSet::LinksFrom(_)
            | SymbolicSet::Bits { .. }
            | SymbolicSet::Reached { .. }
            | SymbolicSet::Flooded { .. }
            | SymbolicSet::Range { .. }
            | SymbolicSet::OneOf { .. } => {
                FlatSet { members: self.list(state, set, ty)?, has_outside: Term::FALSE }
            }
        })
    }
}

/// Whether each value that a set may have was written, or collected, by itself.
fn is_given_one_by_one(set: &SymbolicSet, depth: usize) -> bool {
    let holds_of = |part| depth > 0 && is_given_one_by_one(part, depth - 1);
    match set {
        SymbolicSet::Listed(_) => true,
        SymbolicSet::Difference(a, _) => holds_of(a),
        SymbolicSet::Union(a, b) | SymbolicSet::Either { then: a, otherwise: b, .. } => {
            holds_of(a) && holds_of(b)
        }
        _ => false,
    }
}
