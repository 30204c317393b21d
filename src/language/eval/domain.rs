//! Domains, and the quantifiers and comprehensions that go through them.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::fault::{Fault, MAX_LIST};
use super::local::Local;
use super::machine::Machine;
use super::stop::{Stop, Why};
use crate::base::diagnostic::Span;
use crate::language::model::{BodyId, Domain, Expr, List, Quantifier, Scalar, Set, State, Type};

/// The members of a domain, in its order.
pub(super) enum Enumeration {
    Set(Set),
    List(List),
    Pieces(SmallVec<[SmallPiece; 8]>),
}

/// A `Scalar::Piece` in less room, so that a small group needs no allocation.
#[derive(Clone, Copy)]
pub(super) struct SmallPiece {
    body: u32,
    generation: u32,
}

impl Enumeration {
    pub fn len(&self) -> u64 {
        match self {
            Enumeration::Set(set) => set.len(),
            Enumeration::List(list) => list.len() as u64,
            Enumeration::Pieces(pieces) => pieces.len() as u64,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Scalar> + '_ {
        (0..self.len()).map(|rank| match self {
            Enumeration::Set(set) => set.nth(rank),
            Enumeration::List(list) => list[rank as usize],
            Enumeration::Pieces(pieces) => {
                let SmallPiece { body, generation } = pieces[rank as usize];
                Scalar::Piece(body as usize, generation)
            }
        })
    }
}

impl Machine<'_, '_> {
    pub(super) fn domain(&mut self, domain: &Domain, state: &State) -> Result<Enumeration, Stop> {
        let mut bodies: SmallVec<[BodyId; 8]>;
        // How many of them keep their order at the front.
        let mut singles = 0;
        match domain {
            Domain::Toward { domain, dir } => return self.toward(domain, dir, state),
            Domain::Values(list) if list.ty.is_list() => {
                return self.list(list, state).map(Enumeration::List);
            }
            Domain::Values(set) if *set.ty.member() != Type::Piece => {
                return self.listed(set, state).map(Enumeration::Set);
            }
            Domain::Values(set) => {
                bodies = self.listed(set, state)?.iter().map(Scalar::piece).collect();
                singles = bodies.partition_point(|&body| body < self.level.rules.pieces.len());
            }
            Domain::Members(group) => {
                let members = self.level.members(*group);
                bodies = members.filter(|&body| state.find(body).is_some()).collect();
            }
        }
        self.world.sort_members(state, &self.began, &mut bodies[singles..]);
        let piece = |body| SmallPiece { body: body as u32, generation: self.generation(body) };
        Ok(Enumeration::Pieces(bodies.into_iter().map(piece).collect()))
    }

    /// A domain of cells or pieces, with the furthest in a direction first.
    fn toward(&mut self, domain: &Domain, dir: &Expr, state: &State) -> Result<Enumeration, Stop> {
        let mut members: Vec<Scalar> = self.domain(domain, state)?.iter().collect();
        let dir = self.scalar(dir, state)?.dir();
        let offset = self.level.board.lattice().offset(dir);
        members.sort_by_key(|&member| match member {
            Scalar::Piece(body, _) => Reverse(state.cell(body).dot(offset)),
            cell => Reverse(cell.cell().dot(offset)),
        });
        Ok(Enumeration::List(members.into()))
    }

    /// Works something out with a member as the next local.
    #[inline]
    fn with_member<T>(
        &mut self,
        member: Scalar,
        span: Span,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.count_round(span)?;
        self.locals.push(Local::Scalar(member));
        let result = work(self)?;
        self.locals.pop();
        Ok(result)
    }

    pub(super) fn quantify(
        &mut self,
        quantifier: Quantifier,
        domain: &Domain,
        body: &Expr,
        span: Span,
        state: &State,
    ) -> Result<Scalar, Stop> {
        use Quantifier::*;
        // The count, the sum, the least or the greatest so far.
        let mut number = if matches!(quantifier, Count | Sum) { Some(0) } else { None };
        for member in self.domain(domain, state)?.iter() {
            let value = self.with_member(member, span, |this| this.scalar(body, state))?;
            match quantifier {
                First if value.bool() => return Ok(member),
                Any if value.bool() => return Ok(value),
                All if !value.bool() => return Ok(value),
                First | Any | All => {}
                Count => number = number.map(|count| count + i64::from(value.bool())),
                Sum => {
                    let sum = number.and_then(|sum| sum.checked_add(value.int()));
                    number = Some(sum.ok_or(Fault::Overflow.at(span))?);
                }
                Min => number = Some(number.map_or(value.int(), |least| least.min(value.int()))),
                Max => number = number.max(Some(value.int())),
            }
        }
        match quantifier {
            First => Err(Why::NothingFits.at(span)),
            Any | All => Ok(Scalar::Bool(quantifier == All)),
            Count | Sum | Min | Max => number.map(Scalar::Int).ok_or(Why::NoMembers.at(span)),
        }
    }

    /// The values of a comprehension, in order. `whole` is its own expression.
    pub(super) fn collect(
        &mut self,
        domain: &Domain,
        filter: Option<&Expr>,
        value: &Expr,
        whole: &Expr,
        state: &State,
    ) -> Result<Vec<Scalar>, Stop> {
        let mut values = Vec::new();
        for member in self.domain(domain, state)?.iter() {
            let kept = self.with_member(member, whole.span, |this| match filter {
                Some(filter) if !this.holds(filter, state)? => Ok(None),
                _ => this.scalar(value, state).map(Some),
            })?;
            values.extend(kept);
            if values.len() > MAX_LIST && whole.ty.is_list() {
                return Err(Fault::ListTooLong.at(whole.span));
            }
        }
        Ok(values)
    }
}
