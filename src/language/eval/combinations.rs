//! Quantifiers and comprehensions, which go through every combination of their names' values.

use std::ops::ControlFlow::{self, Break, Continue};

use super::fault::{Fault, MAX_LIST};
use super::local::Local;
use super::machine::Machine;
use super::stop::{Stop, Why};
use crate::base::diagnostic::Span;
use crate::language::model::{Domain, Expr, Quantifier, Scalar, State};

/// `Break` has the value that ends the search through the combinations.
type Visited = Result<ControlFlow<Scalar>, Stop>;

impl Machine<'_, '_> {
    /// Visits each combination with its values as the next locals. `visit` is given the last of them.
    fn each_combination(
        &mut self,
        domains: &[Domain],
        span: Span,
        state: &State,
        visit: &mut impl FnMut(&mut Self, Scalar) -> Visited,
    ) -> Visited {
        let Some((domain, later)) = domains.split_first() else { return Ok(Continue(())) };
        for member in self.domain(domain, state)?.iter() {
            self.locals.push(Local::Scalar(member));
            let flow = if later.is_empty() {
                self.count_round(span)?;
                visit(self, member)?
            } else {
                self.at_least_one_round(span, |this| {
                    this.each_combination(later, span, state, visit)
                })?
            };
            self.locals.pop();
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(Continue(()))
    }

    /// Goes through the later names of several. Where those have no values, this still counts as a
    /// round, or else the earlier names could go on for ever.
    pub(super) fn at_least_one_round<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let before = self.rounds;
        let result = work(self)?;
        if self.rounds == before {
            self.count_round(span)?;
        }
        Ok(result)
    }

    pub(super) fn quantify(
        &mut self,
        quantifier: Quantifier,
        domains: &[Domain],
        body: &Expr,
        span: Span,
        state: &State,
    ) -> Result<Scalar, Stop> {
        use Quantifier::*;
        // The count, the sum, the least or the greatest so far.
        let mut number = if matches!(quantifier, Count | Sum) { Some(0) } else { None };
        let flow = self.each_combination(domains, span, state, &mut |this, member| {
            let value = this.scalar(body, state)?;
            match quantifier {
                First if value.bool() => return Ok(Break(member)),
                Any if value.bool() => return Ok(Break(value)),
                All if !value.bool() => return Ok(Break(value)),
                First | Any | All => {}
                Count => number = number.map(|count| count + i64::from(value.bool())),
                Sum => {
                    let sum = number.and_then(|sum| sum.checked_add(value.int()));
                    number = Some(sum.ok_or(Fault::Overflow.at(span))?);
                }
                Min => number = Some(number.map_or(value.int(), |least| least.min(value.int()))),
                Max => number = number.max(Some(value.int())),
            }
            Ok(Continue(()))
        })?;
        if let Break(value) = flow {
            return Ok(value);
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
        domains: &[Domain],
        filter: Option<&Expr>,
        value: &Expr,
        whole: &Expr,
        state: &State,
    ) -> Result<Vec<Scalar>, Stop> {
        let mut values = Vec::new();
        _ = self.each_combination(domains, whole.span, state, &mut |this, _| {
            if this.passes(filter, state)? {
                values.push(this.scalar(value, state)?);
            }
            if values.len() > MAX_LIST && whole.ty.is_list() {
                return Err(Fault::ListTooLong.at(whole.span));
            }
            Ok(Continue(()))
        })?;
        Ok(values)
    }

    /// Whether a `where` holds, or there is none.
    #[inline]
    pub(super) fn passes(&mut self, filter: Option<&Expr>, state: &State) -> Result<bool, Stop> {
        filter.map_or(Ok(true), |filter| self.holds(filter, state))
    }
}
