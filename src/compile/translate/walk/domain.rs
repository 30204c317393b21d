//! Walks domains, and the quantifiers and comprehensions that go through them. Those are unrolled,
//! with a round for each member that the domain may have.

use super::walker::RuleWalker;
use crate::compile::normal::{Binder, Domain, Expr, LocalId, Pick};
use crate::compile::task::{Arith, Term};
use crate::compile::translate::circuit::Reachable;
use crate::compile::translate::collections::DomainMembers;
use crate::compile::translate::path::Paths;
use crate::compile::translate::value::{Guarded, Symbolic, SymbolicSet};
use crate::language::model::{Quantifier, Type};

/// The members that a quantifier or a comprehension goes through.
struct Traversal {
    local: LocalId,
    domain: DomainMembers,
    /// If not, the circuit may try a member that the evaluator would never have come to.
    is_in_order: bool,
}

impl Traversal {
    /// Binds the local to a member, and does some work for it.
    fn visit<'c, T>(
        &self,
        paths: &mut Paths<'c>,
        member: &Guarded,
        work: impl FnOnce(&mut Paths<'c>) -> T,
    ) -> T {
        paths.bind(self.local, member.value.clone());
        if self.is_in_order { work(paths) } else { paths.speculatively(work) }
    }
}

/// What a quantifier looks for among the members.
#[derive(Clone, Copy, PartialEq)]
enum Sought {
    FirstExample,
    FirstCounterexample,
    EveryExample,
}

/// What that search has found.
struct Hits {
    /// For each member, the lanes where it was found.
    by_member: Vec<Term>,
    any: Term,
}

impl<'c> RuleWalker<'c> {
    /// All that a domain may have, in no sure order if those are pieces.
    fn members(&self, paths: &mut Paths<'c>, domain: &Domain) -> Reachable<DomainMembers> {
        let members = match domain {
            Domain::Members(group) => {
                let pieces = self.encoding.pieces;
                let member = |body| Guarded {
                    lanes: pieces.is_placed(paths.state(), body),
                    value: pieces.piece(paths.state(), body),
                };
                self.level.members(*group).map(member).collect()
            }
            Domain::On { group, cell } => {
                let members = self.members_on(paths, *group, cell)?;
                // No two solid members share the cell, so one round serves for all.
                let is_solid = |body: usize| self.level.bodies[body].solid;
                if !paths.is_together() && self.level.members(*group).all(is_solid) {
                    self.collections.order.merged(paths.state(), members)?
                } else {
                    members
                }
            }
            Domain::Values(values) => {
                let collection = self.value(paths, values)?;
                if let Symbolic::List(list) = &collection {
                    list.members()
                } else {
                    let set = collection.into_set();
                    self.collections
                        .listing
                        .list(paths.state(), &set, values.ty.member())?
                }
            }
            Domain::Toward { domain, dir } => {
                let members = self.members(paths, domain)?;
                let dir = self.term(paths, dir)?;
                self.collections.order.toward(paths, members, dir)?
            }
        };
        Ok(DomainMembers { members, is_of_values: matches!(domain, Domain::Values(_)) })
    }

    /// The members of a group that may cover a cell, each with the lanes in which it does.
    fn members_on(
        &self,
        paths: &mut Paths<'c>,
        group: usize,
        cell: &Expr,
    ) -> Reachable<Vec<Guarded>> {
        let cell = self.cell(paths, cell)?;
        let state = paths.state();
        let mut members = Vec::new();
        for body in self.level.members(group) {
            let lanes = self.operations.cells.is_covered(state, cell, [body].into_iter());
            if lanes != Term::FALSE {
                members.push(Guarded { lanes, value: self.encoding.pieces.piece(state, body) });
            }
        }
        Ok(members)
    }

    /// The values of a move's parameter. Their order does not matter, since each gets an operator.
    pub fn arguments(&self, paths: &mut Paths<'c>, domain: &Domain) -> Reachable<Vec<Guarded>> {
        match domain {
            Domain::Values(values) if values.ty.is_set() => {
                let set = self.value(paths, values)?.into_set();
                self.collections
                    .listing
                    .list_in_any_order(paths.state(), &set, values.ty.member())
            }
            Domain::On { group, cell } => self.members_on(paths, *group, cell),
            Domain::Members(_) | Domain::Values(_) | Domain::Toward { .. } => {
                Ok(self.members(paths, domain)?.members)
            }
        }
    }

    pub(super) fn members_in_order(
        &self,
        paths: &mut Paths<'c>,
        domain: &Domain,
    ) -> Reachable<Vec<Guarded>> {
        let members = self.members(paths, domain)?;
        match domain {
            Domain::Members(_) | Domain::On { .. } | Domain::Values(_) => {
                self.collections.order.in_order(paths, members)
            }
            Domain::Toward { .. } => Ok(members.members),
        }
    }

    /// The members as they come. Sorting pieces takes many ops, and most results do not depend on
    /// it.
    fn unsorted(&self, paths: &mut Paths<'c>, each: &Binder) -> Reachable<Traversal> {
        let domain = self.members(paths, &each.domain)?;
        let is_in_order = self.collections.order.is_in_order(paths, &domain);
        Ok(Traversal { local: each.local, domain, is_in_order })
    }

    /// What an expression gives in some lanes. `None` if none of them comes through it.
    fn value_in(
        &self,
        paths: &mut Paths<'c>,
        lanes: Term,
        expr: &Expr,
    ) -> Reachable<Option<Symbolic>> {
        self.circuit.budget.count_round()?;
        paths.only_where(lanes, |paths| self.value(paths, expr))
    }

    /// Those of some lanes in which a condition holds.
    pub(super) fn holds_in(
        &self,
        paths: &mut Paths<'c>,
        lanes: Term,
        condition: &Expr,
    ) -> Reachable<Term> {
        let live_before = paths.live();
        let checkpoint = paths.checkpoint();
        let holds = self
            .value_in(paths, lanes, condition)?
            .map_or(Term::FALSE, |flag| flag.term());
        // A scan of the board is charged only for the few cells that may fit.
        if holds == Term::FALSE && paths.live() == live_before {
            paths.discard_since(checkpoint);
        }
        Ok(self.circuit.and(lanes, holds))
    }

    pub(super) fn quantify(
        &self,
        paths: &mut Paths<'c>,
        quantifier: Quantifier,
        each: &Binder,
        body: &Expr,
    ) -> Reachable<Symbolic> {
        let traversal = self.unsorted(paths, each)?;
        let aggregate = |paths: &mut Paths<'c>, op| {
            let numbers = self.map_members(paths, &traversal, None, body)?;
            self.operations
                .functions
                .aggregate(paths, op, &numbers)
                .map(Symbolic::Number)
        };
        let search = |paths: &mut Paths<'c>, sought| self.search(paths, &traversal, body, sought);
        Ok(match quantifier {
            Quantifier::Sum => aggregate(paths, Arith::Add)?,
            Quantifier::Min => aggregate(paths, Arith::Min)?,
            Quantifier::Max => aggregate(paths, Arith::Max)?,
            Quantifier::Any => Symbolic::Flag(search(paths, Sought::FirstExample)?.any),
            Quantifier::All => {
                Symbolic::Flag(self.circuit.not(search(paths, Sought::FirstCounterexample)?.any))
            }
            Quantifier::Count => {
                Symbolic::Number(self.circuit.count(search(paths, Sought::EveryExample)?.by_member))
            }
            Quantifier::First => {
                let hits = search(paths, Sought::FirstExample)?;
                paths.require(hits.any)?;
                self.collections
                    .order
                    .first(paths, &traversal.domain, hits.by_member)?
            }
        })
    }

    /// Tests the members. As in the evaluator, a lane tests no more once it has found the first
    /// that it seeks, unless they are out of order.
    fn search(
        &self,
        paths: &mut Paths<'c>,
        traversal: &Traversal,
        condition: &Expr,
        sought: Sought,
    ) -> Reachable<Hits> {
        let circuit = self.circuit;
        let stops_early = traversal.is_in_order && sought != Sought::EveryExample;
        let mut hits = Hits { by_member: Vec::new(), any: Term::FALSE };
        for member in &traversal.domain.members {
            let tested =
                if stops_early { circuit.and_not(member.lanes, hits.any) } else { member.lanes };
            let holds =
                traversal.visit(paths, member, |paths| self.holds_in(paths, tested, condition))?;
            let hit = match sought {
                Sought::FirstExample | Sought::EveryExample => holds,
                Sought::FirstCounterexample => circuit.and_not(tested, holds),
            };
            hits.any = circuit.or(hits.any, hit);
            hits.by_member.push(hit);
        }
        Ok(hits)
    }

    /// A comprehension whose result has the type `ty`.
    pub(super) fn comprehension(
        &self,
        paths: &mut Paths<'c>,
        each: &Binder,
        filter: Option<&Expr>,
        value: &Expr,
        ty: &Type,
    ) -> Reachable<Symbolic> {
        if !ty.is_list() {
            let traversal = self.unsorted(paths, each)?;
            return Ok(
                SymbolicSet::Listed(self.map_members(paths, &traversal, filter, value)?).into()
            );
        }
        let members = self.members_in_order(paths, &each.domain)?;
        let domain = DomainMembers { members, is_of_values: true };
        let traversal = Traversal { local: each.local, domain, is_in_order: true };
        Ok(self
            .collections
            .lists
            .of(self.map_members(paths, &traversal, filter, value)?)
            .into())
    }

    /// The members that an item of `pushing` names, in any order.
    pub(super) fn picked(&self, paths: &mut Paths<'c>, pick: &Pick) -> Reachable<Vec<Guarded>> {
        let traversal = self.unsorted(paths, &pick.each)?;
        let Some(filter) = &pick.filter else { return Ok(traversal.domain.members) };
        let mut picked = Vec::new();
        for member in &traversal.domain.members {
            let lanes = traversal
                .visit(paths, member, |paths| self.holds_in(paths, member.lanes, filter))?;
            if lanes != Term::FALSE {
                picked.push(Guarded { lanes, value: member.value.clone() });
            }
        }
        Ok(picked)
    }

    /// What an expression gives for each member that passes a filter.
    fn map_members(
        &self,
        paths: &mut Paths<'c>,
        traversal: &Traversal,
        filter: Option<&Expr>,
        expr: &Expr,
    ) -> Reachable<Vec<Guarded>> {
        let mut values = Vec::new();
        for member in &traversal.domain.members {
            traversal.visit(paths, member, |paths| {
                let lanes = match filter {
                    Some(filter) => self.holds_in(paths, member.lanes, filter)?,
                    None => member.lanes,
                };
                if lanes != Term::FALSE
                    && let Some(value) = self.value_in(paths, lanes, expr)?
                {
                    values.push(Guarded { lanes, value });
                }
                Ok(())
            })?;
        }
        Ok(values)
    }
}
