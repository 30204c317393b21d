//! Symbolic domains, and the quantifiers and comprehensions that go through them.

use super::translator::{Reachable, Translator};
use super::value::{Members, SetVal, Val};
use crate::compile::task::{Arith, Term};
use crate::language::model::{Domain, Expr, Quantifier, Scalar};

impl Translator<'_> {
    /// In domain order, unless they are pieces.
    pub fn members(&mut self, domain: &Domain) -> Reachable<Members> {
        match domain {
            Domain::Members(group) => {
                let bodies = self.level.members(*group);
                let member = |body| (self.is_placed(body), self.constant(Scalar::Piece(body, 0)));
                Ok(bodies.map(member).collect())
            }
            Domain::Values(values) => match self.value(values)? {
                Val::List(list) => Ok(list.members()),
                set => self.listing(&set.set(), values.ty.member()),
            },
            Domain::Toward { .. } => self.members_in_order(domain),
        }
    }

    /// What an expression gives for a member, in the lanes where that is tried.
    fn of_member(&mut self, member: &Val, lanes: Term, body: &Expr) -> Reachable<Option<Val>> {
        self.count_round()?;
        self.only_where(lanes, |this| this.with(member.clone(), |this| this.value(body)))
    }

    /// Whether a condition holds of a member, in the lanes where it is tried.
    pub fn fits(&mut self, member: &Val, lanes: Term, condition: &Expr) -> Reachable<Term> {
        let live = self.path.live;
        let mark = self.mark();
        let holds = self
            .of_member(member, lanes, condition)?
            .map_or(Term::FALSE, |holds| holds.term());
        // Of a scan of the board, the few cells that may fit are all that is left.
        if holds == Term::FALSE && self.path.live == live {
            self.write_off(mark);
        }
        Ok(self.circuit.and(lanes, holds))
    }

    /// Out of order, a refusal may be one that the true order would never have met.
    fn in_order_or_strictly<T>(
        &mut self,
        is_in_order: bool,
        work: impl FnOnce(&mut Self) -> Reachable<T>,
    ) -> Reachable<T> {
        if is_in_order {
            return work(self);
        }
        let was = std::mem::replace(&mut self.is_out_of_order, true);
        let result = self.strictly(work);
        self.is_out_of_order = was;
        result
    }

    pub fn quantify(
        &mut self,
        quantifier: Quantifier,
        domain: &Domain,
        body: &Expr,
    ) -> Reachable<Val> {
        if quantifier.is_of_numbers() {
            let numbers = self.values_of((domain, None, body), false)?;
            return self.fold_numbers(quantifier, numbers).map(Val::Number);
        }
        let members = self.members(domain)?;
        let is_in_order = self.is_in_order(domain, &members);
        // Where the walk through the domain ends, and for `count`, the members that fit.
        let mut decided = Term::FALSE;
        let mut hits = Vec::new();
        for (present, member) in &members {
            let stops_early = is_in_order && quantifier != Quantifier::Count;
            let tried =
                if stops_early { self.circuit.and_not(*present, decided) } else { *present };
            let fits =
                self.in_order_or_strictly(is_in_order, |this| this.fits(member, tried, body))?;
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
            Quantifier::First => {
                self.require(decided)?;
                if !is_in_order {
                    self.keep_first(&mut hits, domain, &members);
                }
                self.one_member(&hits, &members)?
            }
            _ => Val::Number(self.circuit.count(hits)),
        })
    }

    fn fold_numbers(&mut self, quantifier: Quantifier, numbers: Members) -> Reachable<Term> {
        let ends = || numbers.iter().map(|(_, number)| self.circuit.interval(number.term()));
        // With a value for the lanes that lack a member, which changes no result.
        let (op, idle) = match quantifier {
            Quantifier::Min => (Arith::Min, ends().map(|ends| ends.1).max()),
            Quantifier::Max => (Arith::Max, ends().map(|ends| ends.0).min()),
            _ => (Arith::Add, None),
        };
        let idle = Term::Const(idle.unwrap_or(0));
        let mut result = idle;
        let mut has_any = Term::FALSE;
        for (lanes, number) in numbers {
            let number = self.circuit.select(lanes, number.term(), idle);
            result = self.circuit.arith(op, result, number);
            has_any = self.circuit.or(has_any, lanes);
        }
        self.require(if op == Arith::Add { Term::TRUE } else { has_any })
            .map(|()| result)
    }

    pub fn collect(
        &mut self,
        parts: (&Domain, Option<&Expr>, &Expr),
        is_list: bool,
    ) -> Reachable<Val> {
        let values = self.values_of(parts, is_list)?;
        Ok(if is_list { self.list_of(values) } else { SetVal::Few(values).into() })
    }

    /// What an expression gives for each member that passes a filter.
    fn values_of(
        &mut self,
        (domain, filter, value): (&Domain, Option<&Expr>, &Expr),
        needs_order: bool,
    ) -> Reachable<Members> {
        let members =
            if needs_order { self.members_in_order(domain)? } else { self.members(domain)? };
        let is_in_order = needs_order || self.is_in_order(domain, &members);
        let mut values = Members::new();
        for (present, member) in members {
            self.in_order_or_strictly(is_in_order, |this| {
                let lanes =
                    filter.map_or(Ok(present), |filter| this.fits(&member, present, filter))?;
                if lanes != Term::FALSE {
                    values
                        .extend(this.of_member(&member, lanes, value)?.map(|value| (lanes, value)));
                }
                Ok(())
            })?;
        }
        Ok(values)
    }

    /// Leaves each lane set only for the piece that comes first in domain order.
    fn keep_first(&mut self, hits: &mut [Term], domain: &Domain, members: &Members) {
        let keys = self.order_keys(domain, members);
        let least = hits
            .iter()
            .zip(&keys)
            .fold(Term::Const(i64::MAX), |least, (&hit, &key)| {
                let key = self.circuit.select(hit, key, Term::Const(i64::MAX));
                self.circuit.arith(Arith::Min, least, key)
            });
        for (hit, key) in hits.iter_mut().zip(keys) {
            let is_least = self.circuit.equal(key, least);
            *hit = self.circuit.and(*hit, is_least);
        }
    }
}
