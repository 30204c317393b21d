//! Domains, and the quantifiers and comprehensions that go through them.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::fault::{Fault, MAX_LIST};
use super::local::Local;
use super::machine::Machine;
use super::stop::{Stop, Why};
use crate::base::diagnostic::Span;
use crate::language::model::{Domain, Expr, List, Quantifier, Scalar, Set, State, Type};

/// The members of a domain, in its order.
pub(super) enum Members {
    Set(Set),
    List(List),
    /// Each is a `Scalar::Piece`, in less room.
    Pieces(SmallVec<[(u32, u32); 8]>),
}

impl Members {
    pub fn len(&self) -> u64 {
        match self {
            Members::Set(set) => set.len(),
            Members::List(list) => list.len() as u64,
            Members::Pieces(pieces) => pieces.len() as u64,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Scalar> + '_ {
        (0..self.len()).map(|rank| match self {
            Members::Set(set) => set.nth(rank),
            Members::List(list) => list[rank as usize],
            Members::Pieces(pieces) => {
                let (body, generation) = pieces[rank as usize];
                Scalar::Piece(body as usize, generation)
            }
        })
    }
}

impl Machine<'_, '_> {
    pub(super) fn domain(&mut self, domain: &Domain, state: &State) -> Result<Members, Stop> {
        let (mut bodies, singles): (SmallVec<[usize; 8]>, _) = match domain {
            Domain::Members(group) => (
                self.level
                    .members(*group)
                    .filter(|&body| state.find(body).is_some())
                    .collect(),
                0,
            ),
            Domain::Toward(parts) => return self.toward(&parts.0, &parts.1, state),
            Domain::Values(list) if list.ty.is_list() => {
                return self.list(list, state).map(Members::List);
            }
            Domain::Values(set) if *set.ty.member() != Type::Piece => {
                return self.listed(set, state).map(Members::Set);
            }
            Domain::Values(set) => {
                let bodies: SmallVec<_> =
                    self.listed(set, state)?.iter().map(Scalar::piece).collect();
                let singles = bodies.partition_point(|&body| body < self.level.rules.pieces.len());
                (bodies, singles)
            }
        };
        self.world.sort_members(state, &self.began, &mut bodies[singles..]);
        let piece = |body| (body as u32, self.generation(body));
        Ok(Members::Pieces(bodies.into_iter().map(piece).collect()))
    }

    fn toward(&mut self, domain: &Domain, dir: &Expr, state: &State) -> Result<Members, Stop> {
        let mut members: Vec<Scalar> = self.domain(domain, state)?.iter().collect();
        let offset = self.level.board.lattice().offset(self.scalar(dir, state)?.dir());
        members.sort_by_key(|&member| match member {
            Scalar::Piece(body, _) => Reverse(state.cell(body).dot(offset)),
            cell => Reverse(cell.cell().dot(offset)),
        });
        Ok(Members::List(members.into()))
    }

    /// Works something out with a member as the next local.
    #[inline]
    fn with<T>(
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
        let mut number = matches!(quantifier, Count | Sum).then_some(0);
        for member in self.domain(domain, state)?.iter() {
            number = match (quantifier, self.with(member, span, |this| this.scalar(body, state))?) {
                (First, Scalar::Bool(true)) => return Ok(member),
                (Any, fits @ Scalar::Bool(true)) | (All, fits @ Scalar::Bool(false)) => {
                    return Ok(fits);
                }
                (First | Any | All, _) => None,
                (Count, fits) => number.map(|count| count + i64::from(fits.bool())),
                (Sum, more) => Some(
                    number
                        .and_then(|sum| sum.checked_add(more.int()))
                        .ok_or(Fault::Overflow.at(span))?,
                ),
                (Min, next) => Some(number.map_or(next.int(), |least| least.min(next.int()))),
                (Max, next) => number.max(Some(next.int())),
            };
        }
        match quantifier {
            First => Err(Why::NothingFits.at(span)),
            Any | All => Ok(Scalar::Bool(quantifier == All)),
            Count | Sum | Min | Max => number.map(Scalar::Int).ok_or(Why::NoMembers.at(span)),
        }
    }

    /// The values of a comprehension, in order.
    pub(super) fn collect(
        &mut self,
        (domain, filter, value): (&Domain, Option<&Expr>, &Expr),
        whole: &Expr,
        state: &State,
    ) -> Result<Vec<Scalar>, Stop> {
        let mut values = Vec::new();
        for member in self.domain(domain, state)?.iter() {
            values.extend(self.with(member, whole.span, |this| match filter {
                Some(filter) if !this.holds(filter, state)? => Ok(None),
                _ => this.scalar(value, state).map(Some),
            })?);
            if values.len() > MAX_LIST && whole.ty.is_list() {
                return Err(Fault::ListTooLong.at(whole.span));
            }
        }
        Ok(values)
    }
}
