//! Puts the members of a domain in the order in which the language goes through them.
//!
//! Most values come in order already. Pieces go in reading order of their cells, which differs from
//! lane to lane. So each gets a number as its *key*, and the circuit sorts them by that.

use std::cell::Cell;
use std::cmp::Reverse;

use crate::compile::task::{Arith, Term};
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::encoding::{EncodingLayer, HEADING_VALUES, NO_HEADING};
use crate::compile::translate::path::{Paths, SymbolicState};
use crate::compile::translate::value::{Guarded, GuardedBodies, GuardedBody, Symbolic, dir_of};
use crate::language::model::{Body, BodyId};

/// The most members that are sorted. Each is compared with each, so the ops grow with the square.
const MOST_SORTED: usize = 24;

/// The possible members of a domain. They are in domain order, unless they are pieces.
pub struct DomainMembers {
    pub members: Vec<Guarded>,
    /// Whether the domain is a set or a list. There the single pieces come first, in the order in
    /// which they were declared.
    pub is_of_values: bool,
}

impl DomainMembers {
    /// The members' bodies, if they are pieces.
    fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.members.iter().filter_map(|member| member.value.first_body())
    }
}

/// Orders domains.
pub struct DomainOrder<'c> {
    circuit: &'c Circuit,
    encoding: &'c EncodingLayer<'c>,
    has_ordered_pieces: Cell<bool>,
}

impl<'c> DomainOrder<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>) -> Self {
        Self { circuit: encoding.values.circuit, encoding, has_ordered_pieces: Cell::new(false) }
    }

    /// Whether any loop has needed the order of several pieces.
    pub fn has_ordered_pieces(&self) -> bool {
        self.has_ordered_pieces.get()
    }

    fn note_need_for_order(&self, domain: &DomainMembers) {
        if domain.bodies().count() > 1 {
            self.has_ordered_pieces.set(true);
        }
    }

    fn is_single(&self, body: BodyId) -> bool {
        body < self.encoding.world.level.rules.pieces.len()
    }

    /// Whether two of the members may stand on one cell, so that more than their cells decides.
    fn may_share_a_cell(&self, paths: &Paths, domain: &DomainMembers) -> bool {
        let bodies = &self.encoding.world.level.bodies;
        paths.is_together() || domain.bodies().any(|body| !bodies[body].solid)
    }

    /// Whether the members are in domain order as they stand, in every lane.
    pub fn is_in_order(&self, paths: &Paths, domain: &DomainMembers) -> bool {
        let Some(first) = domain.bodies().next() else { return true };
        if domain.members.len() == 1 {
            return true;
        }
        if domain.is_of_values && domain.bodies().all(|body| self.is_single(body)) {
            return true;
        }
        // A packed state keeps each class sorted, and that lasts until one of its bodies moves.
        let class = |body| self.encoding.pieces.class_number(body);
        let may_share = self.may_share_a_cell(paths, domain);
        let has_changed = |body| {
            paths.has_changed(body)
                || may_share && self.encoding.variables.has_changed(paths.state(), body)
        };
        domain
            .bodies()
            .all(|body| class(body) == class(first) && !has_changed(body))
    }

    /// The members in domain order. The nth may be another piece in each lane.
    pub fn in_order(&self, paths: &Paths, domain: DomainMembers) -> Reachable<Vec<Guarded>> {
        self.note_need_for_order(&domain);
        if self.is_in_order(paths, &domain) {
            return Ok(domain.members);
        }
        self.sorted(paths.state(), &domain.members, &self.keys(paths, &domain))
    }

    /// The members, which are cells or pieces, with the furthest in a direction first. Ties are in
    /// domain order.
    pub fn toward(
        &self,
        paths: &Paths,
        domain: DomainMembers,
        dir: Term,
    ) -> Reachable<Vec<Guarded>> {
        let circuit = self.circuit;
        let geometry = self.encoding.values.geometry;
        if domain
            .members
            .iter()
            .all(|member| member.value.known_cell().is_some())
        {
            return Ok(self.known_cells_toward(&domain.members, dir));
        }
        self.note_need_for_order(&domain);
        let tie_breaks = self.keys(paths, &domain);
        let offset = geometry.offset(dir);
        // One cell further must outweigh any difference between two tie-breaks.
        let magnitude = |&key: &Term| circuit.least(key).abs().max(circuit.greatest(key));
        let weight = -2 * tie_breaks.iter().map(magnitude).max().unwrap_or(0) - 1;
        let mut keys = Vec::new();
        for (member, tie_break) in domain.members.iter().zip(tie_breaks) {
            let cell = if let Symbolic::Piece { bodies, .. } = &member.value {
                self.encoding.pieces.cell_of(paths.state(), bodies)
            } else {
                member.value.cell()
            };
            let major = circuit.arith_by(Arith::Multiply, geometry.dot(cell, offset), weight);
            keys.push(circuit.arith(Arith::Add, major, tie_break));
        }
        self.sorted(paths.state(), &domain.members, &keys)
    }

    /// Cells that are the same in every lane need no sorting by the circuit. They are listed once
    /// for each value of `dir`, in the lanes that have that value.
    fn known_cells_toward(&self, cells: &[Guarded], dir: Term) -> Vec<Guarded> {
        let circuit = self.circuit;
        let lattice = self.encoding.values.geometry.lattice();
        let mut all = Vec::new();
        for number in circuit.possible_values(dir) {
            let is_this_way = circuit.equal(dir, Term::Const(number));
            let offset = lattice.offset(dir_of(number));
            let first = all.len();
            for Guarded { lanes, value } in cells {
                all.push(Guarded { lanes: circuit.and(*lanes, is_this_way), value: value.clone() });
            }
            let distance = |cell: &Guarded| cell.value.known_cell().map(|cell| cell.dot(offset));
            all[first..].sort_by_key(|cell| Reverse(distance(cell)));
        }
        all
    }

    /// A number for each member, all different, that ascend in domain order.
    ///
    /// A piece's key has five digits, from the most significant: its cell, its variables, its sort,
    /// its heading and its index. The first four are how the evaluator orders pieces.
    fn keys(&self, paths: &Paths, domain: &DomainMembers) -> Vec<Term> {
        if self.is_in_order(paths, domain) {
            return (0..domain.members.len() as i64).map(Term::Const).collect();
        }
        let circuit = self.circuit;
        let EncodingLayer { world, values, pieces, .. } = self.encoding;
        let state = paths.state();
        let count = domain.bodies().count() as i64;
        let sort_of = |body: BodyId| {
            let Body { shape, group, .. } = &world.level.bodies[body];
            (body.min(world.level.rules.pieces.len()), shape, world.observed()[body].name, group)
        };
        let standings = self.standings(paths, domain);
        let standing_count = standings.iter().map(|&own| circuit.greatest(own) + 1).max();
        let standing_weight = count * HEADING_VALUES * count;
        let cell_weight = standing_count.unwrap_or(1) * standing_weight;
        let mut keys = Vec::new();
        for (body, index) in domain.bodies().zip(0..) {
            if domain.is_of_values && self.is_single(body) {
                keys.push(Term::Const(index - count));
                continue;
            }
            let sort = domain
                .bodies()
                .filter(|&other| sort_of(other) < sort_of(body))
                .count() as i64;
            let cell = pieces.cell_of(state, &[GuardedBody::always(body)]);
            let at = values.geometry.padded_number(cell);
            let minor = circuit.map(state.heading(body), |heading| {
                (sort * HEADING_VALUES + heading - NO_HEADING) * count + index
            });
            let major = circuit.arith_by(Arith::Multiply, at, cell_weight);
            let middle =
                circuit.arith_by(Arith::Multiply, standings[index as usize], standing_weight);
            keys.push(circuit.sum([major, minor, middle]));
        }
        keys
    }

    /// For each member, a number that ascends as its variables do, wherever that may matter.
    fn standings(&self, paths: &Paths, domain: &DomainMembers) -> Vec<Term> {
        let bodies: Vec<BodyId> = domain.bodies().collect();
        let has_variables =
            |&body: &BodyId| !self.encoding.world.level.bodies[body].vars.is_empty();
        if bodies.iter().any(has_variables) && self.may_share_a_cell(paths, domain) {
            self.encoding.variables.standings(paths.state(), &bodies)
        } else {
            vec![Term::ZERO; bodies.len()]
        }
    }

    /// Sorts by keys that all differ. A member's rank is the count of the keys below its own.
    fn sorted(
        &self,
        state: &SymbolicState,
        members: &[Guarded],
        keys: &[Term],
    ) -> Reachable<Vec<Guarded>> {
        let circuit = self.circuit;
        if members.len() > MOST_SORTED {
            return circuit.budget.give_up();
        }
        let mut ranks = Vec::new();
        for &key in keys {
            let are_below: Vec<Term> = keys.iter().map(|&other| circuit.less(other, key)).collect();
            ranks.push(circuit.count(are_below));
        }
        let mut sorted = Vec::new();
        for turn in 0..members.len() as i64 {
            let are_next: Vec<Term> = ranks
                .iter()
                .map(|&rank| circuit.equal(rank, Term::Const(turn)))
                .collect();
            let mut lanes = Term::TRUE;
            for (&is_next, member) in are_next.iter().zip(members) {
                lanes = circuit.select_flag(is_next, member.lanes, lanes);
            }
            sorted.push(Guarded { lanes, value: self.flagged(state, members, &are_next)? });
        }
        Ok(sorted)
    }

    /// The first member in domain order whose flag is set. If the members are in order already, at
    /// most one flag may be set in a lane.
    pub fn first(
        &self,
        paths: &Paths,
        domain: &DomainMembers,
        mut flags: Vec<Term>,
    ) -> Reachable<Symbolic> {
        let circuit = self.circuit;
        if !self.is_in_order(paths, domain) {
            let keys = self.keys(paths, domain);
            let after_all = Term::Const(i64::MAX);
            let mut least = after_all;
            for (&flag, &key) in flags.iter().zip(&keys) {
                least = circuit.arith(Arith::Min, least, circuit.select(flag, key, after_all));
            }
            for (flag, key) in flags.iter_mut().zip(keys) {
                *flag = circuit.and(*flag, circuit.equal(key, least));
            }
        }
        self.flagged(paths.state(), &domain.members, &flags)
    }

    /// One member that stands for several, of which no lane has more than one.
    pub fn merged(&self, state: &SymbolicState, members: Vec<Guarded>) -> Reachable<Vec<Guarded>> {
        if members.len() < 2 {
            return Ok(members);
        }
        let flags: Vec<Term> = members.iter().map(|member| member.lanes).collect();
        let value = self.flagged(state, &members, &flags)?;
        Ok(vec![Guarded { lanes: self.circuit.any(flags), value }])
    }

    /// In each lane, the one member whose flag is set.
    fn flagged(
        &self,
        state: &SymbolicState,
        members: &[Guarded],
        flags: &[Term],
    ) -> Reachable<Symbolic> {
        // It may have been merged, and so be another body in each lane.
        if let ([only], [Term::Wire(_) | Term::TRUE]) = (members, flags)
            && matches!(&only.value, Symbolic::Piece { bodies, .. } if bodies.len() > 1)
        {
            return Ok(only.value.clone());
        }
        let flagged = flags.iter().zip(members).filter(|&(&flag, _)| flag != Term::FALSE);
        // The flags of pieces serve as they are, as the lanes of their bodies.
        let bodies: GuardedBodies = flagged
            .clone()
            .filter_map(|(&lanes, member)| {
                Some(GuardedBody { lanes, body: member.value.first_body()? })
            })
            .collect();
        if bodies.is_empty() {
            let values =
                flagged.map(|(&lanes, member)| Guarded { lanes, value: member.value.clone() });
            return self.encoding.values.selector.the_one_present(values);
        }
        let generation = self
            .encoding
            .pieces
            .number_by_body(&bodies, |body| state.generation(body));
        Ok(Symbolic::Piece { bodies, generation })
    }
}
