//! Symbolic domains and quantifiers. The order of a group's members depends on the state.

use super::state::{HEADINGS, NO_HEADING, heading_term};
use super::translator::{Reachable, Translator, Unreachable};
use super::value::{Candidates, Val};
use crate::model::{BodyId, Domain, Expr, Quantifier, Scalar, Type};
use crate::task::{Arith, Term};

/// The most members that are put in order by comparing each with each.
const MOST_SORTED: usize = 16;

/// Values, each with the lanes where it is in the domain.
pub type Members = Vec<(Term, Val)>;

fn body_of(member: &Val) -> Option<BodyId> {
    if let Val::Piece(piece) = member { Some(piece[0].1) } else { None }
}

impl Translator<'_> {
    /// In domain order, unless they are pieces.
    pub fn members(&mut self, domain: &Domain) -> Reachable<Members> {
        match domain {
            Domain::Members(group) => Ok(self
                .level
                .members(*group)
                .map(|body| (Term::TRUE, self.constant(Scalar::Piece(body))))
                .collect()),
            Domain::Values(set) => {
                let members = self.set(set)?;
                self.listing(&members, set.ty.member())
            }
        }
    }

    /// Whether `members` gave domain order even so.
    fn is_in_order(&self, domain: &Domain, members: &Members) -> bool {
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

    /// Numbers, all different, that put pieces in domain order.
    fn order_keys(&mut self, domain: &Domain, members: &Members) -> Vec<Term> {
        let bodies: Vec<BodyId> =
            members.iter().filter_map(|(_, member)| body_of(member)).collect();
        let (level, count) = (self.level, bodies.len() as i64);
        let named = level.rules.pieces.len();
        let kind = |body: BodyId| {
            // Names that a class has merged cannot be observed, and must not order its members.
            let model = &level.bodies[self.class_of(body).bodies[0]];
            (body.min(named), &model.shape, model.name)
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
        let members = self.members(domain)?;
        self.found.mobility.needs_order |= members.len() > 1 && body_of(&members[0].1).is_some();
        if self.is_in_order(domain, &members) {
            return Ok(members);
        } else if members.len() > MOST_SORTED {
            return self.give_up();
        }
        let (keys, circuit) = (self.order_keys(domain, &members), &mut self.circuit);
        let rank = |&key: &Term| {
            keys.iter().fold(Term::ZERO, |rank, &other| {
                let is_before = circuit.less(other, key);
                let one = circuit.number(is_before);
                circuit.arith(Arith::Add, rank, one)
            })
        };
        let ranks: Vec<Term> = keys.iter().map(rank).collect();
        let nth = |turn: usize| {
            let (mut present, mut piece) = (Term::TRUE, Candidates::new());
            for ((lanes, member), &rank) in members.iter().zip(&ranks) {
                let is_next = circuit.equal(rank, Term::Const(turn as i64));
                present = circuit.select_flag(is_next, *lanes, present);
                piece.extend(body_of(member).map(|body| (is_next, body)));
            }
            (present, Val::Piece(piece))
        };
        Ok((0..members.len()).map(nth).collect())
    }

    /// Whether a condition holds of a member, in the lanes where it is tried.
    pub fn fits(&mut self, member: &Val, lanes: Term, condition: &Expr) -> Reachable<Term> {
        self.count_round()?;
        let holds = self.only_where(lanes, |this| {
            this.locals.push(member.clone());
            let holds = this.flag(condition);
            this.locals.pop();
            holds
        })?;
        Ok(self.circuit.and(lanes, holds.unwrap_or(Term::FALSE)))
    }

    pub fn quantify(
        &mut self,
        quantifier: Quantifier,
        domain: &Domain,
        condition: &Expr,
        ty: &Type,
    ) -> Reachable<Val> {
        let members = self.members(domain)?;
        let is_in_order = self.is_in_order(domain, &members);
        // Where the walk through the domain ends, and for `count`, the members that fit.
        let (mut decided, mut hits) = (Term::FALSE, Vec::new());
        for (present, member) in &members {
            let stops_early = is_in_order && quantifier != Quantifier::Count;
            let tried =
                if stops_early { self.circuit.and_not(*present, decided) } else { *present };
            // Out of order, a refusal may be one that the true order would never have met.
            let fits = match is_in_order {
                true => self.fits(member, tried, condition)?,
                false => self.strictly(|this| this.fits(member, tried, condition))?,
            };
            let hit = if quantifier == Quantifier::All {
                self.circuit.and_not(tried, fits)
            } else {
                fits
            };
            decided = self.circuit.or(decided, hit);
            hits.push(hit);
        }
        Ok(match quantifier {
            Quantifier::Any => Val::Flag(decided),
            Quantifier::All => Val::Flag(self.circuit.not(decided)),
            Quantifier::Count => Val::Number(hits.into_iter().fold(Term::ZERO, |count, hit| {
                let one = self.circuit.number(hit);
                self.circuit.arith(Arith::Add, count, one)
            })),
            Quantifier::First => {
                self.require(decided)?;
                if !is_in_order {
                    self.keep_first(&mut hits, domain, &members);
                }
                let found = hits.into_iter().zip(members).filter(|(hit, _)| *hit != Term::FALSE);
                let found = found.map(|(hit, (_, member))| (hit, member));
                match ty {
                    Type::Piece => Val::Piece(
                        found.filter_map(|(hit, member)| Some((hit, body_of(&member)?))).collect(),
                    ),
                    _ => {
                        found
                            .reduce(|(_, rest), (hit, member)| {
                                (hit, self.either(hit, member, rest))
                            })
                            .ok_or(Unreachable)?
                            .1
                    }
                }
            }
        })
    }

    /// Leaves each lane set only for the piece that comes first in domain order.
    fn keep_first(&mut self, hits: &mut [Term], domain: &Domain, members: &Members) {
        let keys = self.order_keys(domain, members);
        let least = hits.iter().zip(&keys).fold(Term::Const(i64::MAX), |least, (&hit, &key)| {
            let key = self.circuit.select(hit, key, Term::Const(i64::MAX));
            self.circuit.arith(Arith::Min, least, key)
        });
        for (hit, key) in hits.iter_mut().zip(keys) {
            let is_least = self.circuit.equal(key, least);
            *hit = self.circuit.and(*hit, is_least);
        }
    }
}
