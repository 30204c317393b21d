//! Puts the members of a symbolic domain in order. That of pieces depends on the state.

use std::cmp::Reverse;

use super::state::{HEADINGS, NO_HEADING, heading_term};
use super::translator::{Reachable, Translator};
use super::value::{Candidates, Members, Val, dir_of};
use crate::compile::task::{Arith, Term};
use crate::language::model::{Body, BodyId, Domain, Expr};

/// The most members that are put in order by comparing each with each.
const MOST_SORTED: usize = 24;

pub fn body_of(member: &Val) -> Option<BodyId> {
    if let Val::Piece(piece, _) = member { Some(piece[0].1) } else { None }
}

impl Translator<'_> {
    /// Whether `members` gave domain order.
    pub fn is_in_order(&self, domain: &Domain, members: &Members) -> bool {
        let mut bodies = members.iter().filter_map(|(_, member)| body_of(member));
        let Some(first) = bodies.clone().next().filter(|_| members.len() > 1) else { return true };
        let is_as_packed = |body| {
            self.layout.class_numbers[body] == self.layout.class_numbers[first]
                && !self.has_changed(body)
        };
        matches!(domain, Domain::Values(_))
            && bodies.clone().all(|body| body < self.level.rules.pieces.len())
            || bodies.all(is_as_packed)
    }

    /// Numbers, all different, that put members in domain order.
    pub fn order_keys(&mut self, domain: &Domain, members: &Members) -> Vec<Term> {
        if self.is_in_order(domain, members) {
            return (0..members.len() as i64).map(Term::Const).collect();
        }
        let bodies: Vec<BodyId> =
            members.iter().filter_map(|(_, member)| body_of(member)).collect();
        let level = self.level;
        let count = bodies.len() as i64;
        let named = level.rules.pieces.len();
        let observed = self.world.observed();
        // With the cell before it and the heading after it, this is the evaluator's `standing`.
        let kind = |body: BodyId| {
            let Body { shape, group, .. } = &level.bodies[body];
            (body.min(named), shape, observed[body].name, group)
        };
        let ranks: Vec<_> = bodies
            .iter()
            .map(|&body| bodies.iter().filter(|&&other| kind(other) < kind(body)).count())
            .collect();
        let key = |((&body, rank), index): ((&BodyId, usize), i64)| {
            if body < named && matches!(domain, Domain::Values(_)) {
                return Term::Const(index - count);
            }
            let cell = self.cell_of(&[(Term::TRUE, body)]);
            let at = self.padded_number(cell);
            let heading = self.path.state[heading_term(body)];
            let tie = self.circuit.map(heading, |heading| {
                (rank as i64 * HEADINGS + heading - NO_HEADING) * count + index
            });
            let major = self.circuit.arith_by(Arith::Multiply, at, HEADINGS * count * count);
            self.circuit.arith(Arith::Add, major, tie)
        };
        bodies.iter().zip(ranks).zip(0..).map(key).collect()
    }

    pub fn members_in_order(&mut self, domain: &Domain) -> Reachable<Members> {
        if let Domain::Toward { domain, dir } = domain {
            return self.toward(domain, dir);
        }
        let members = self.members(domain)?;
        self.found.mobility.needs_order |= members.len() > 1 && body_of(&members[0].1).is_some();
        if self.is_in_order(domain, &members) {
            return Ok(members);
        }
        let keys = self.order_keys(domain, &members);
        self.sorted(&members, &keys)
    }

    fn toward(&mut self, domain: &Domain, dir: &Expr) -> Reachable<Members> {
        let members = self.members(domain)?;
        let dir = self.value(dir)?.term();
        let lattice = self.lattice();
        let known = |member: &Val| if let Val::Point(cell) = member { cell.known() } else { None };
        // Cells that are the same in every lane are listed once for each way that the loop may go.
        if members.iter().all(|(_, member)| known(member).is_some()) {
            let mut all = Members::new();
            for way in self.circuit.values(dir) {
                let goes = self.circuit.equal(dir, Term::Const(way));
                let offset = lattice.offset(dir_of(way));
                let first = all.len();
                all.extend(
                    members
                        .iter()
                        .map(|(lanes, member)| (self.circuit.and(*lanes, goes), member.clone())),
                );
                all[first..]
                    .sort_by_key(|(_, member)| Reverse(known(member).map(|cell| cell.dot(offset))));
            }
            return Ok(all);
        }
        self.found.mobility.needs_order |= members.len() > 1 && body_of(&members[0].1).is_some();
        let ties = self.order_keys(domain, &members);
        let offset = self.offset(dir);
        let reach =
            |&tie: &Term| self.circuit.interval(tie).0.abs().max(self.circuit.interval(tie).1);
        let weight = -2 * ties.iter().map(reach).max().unwrap_or(0) - 1;
        let key = |((_, member), tie): (&(Term, Val), Term)| {
            let cell = if let Val::Piece(piece, _) = member {
                self.cell_of(piece)
            } else {
                member.point()
            };
            let far = self.dot(cell, offset);
            let major = self.circuit.arith_by(Arith::Multiply, far, weight);
            self.circuit.arith(Arith::Add, major, tie)
        };
        let keys: Vec<Term> = members.iter().zip(ties).map(key).collect();
        self.sorted(&members, &keys)
    }

    /// In each lane, by keys that all differ.
    fn sorted(&mut self, members: &Members, keys: &[Term]) -> Reachable<Members> {
        if members.len() > MOST_SORTED {
            return self.give_up();
        }
        let rank = |&key: &Term| {
            let earlier: Vec<Term> =
                keys.iter().map(|&other| self.circuit.less(other, key)).collect();
            self.circuit.count(earlier)
        };
        let ranks: Vec<Term> = keys.iter().map(rank).collect();
        let nth = |turn: usize| {
            let turns: Vec<Term> = ranks
                .iter()
                .map(|&rank| self.circuit.equal(rank, Term::Const(turn as i64)))
                .collect();
            let present =
                (turns.iter().zip(members)).fold(Term::TRUE, |present, (&is_next, (lanes, _))| {
                    self.circuit.select_flag(is_next, *lanes, present)
                });
            Ok((present, self.one_member(&turns, members)?))
        };
        (0..members.len()).map(nth).collect()
    }

    /// In each lane, the one member whose flag is set.
    pub fn one_member(&mut self, flags: &[Term], members: &Members) -> Reachable<Val> {
        let flagged = flags.iter().copied().zip(members.iter().map(|(_, member)| member));
        let flagged = flagged.filter(|(flag, _)| *flag != Term::FALSE);
        let piece: Candidates = flagged
            .clone()
            .filter_map(|(flag, member)| Some((flag, body_of(member)?)))
            .collect();
        if piece.is_empty() {
            return self.chosen(flagged.map(|(flag, member)| (flag, member.clone())));
        }
        let generation = self
            .of_piece(&piece, |this, body| Val::Number(this.generation(body)))
            .term();
        Ok(Val::Piece(piece, generation))
    }
}
