//! Expressions whose value is not a set.

use super::local::Local;
use super::machine::Machine;
use super::operator::{binary, unary};
use super::stop::{Fault, Stop, Why};
use crate::diagnostic::Span;
use crate::model::{BodyId, Domain, Expr, ExprKind, Field, Quantifier, Scalar, State, Value};

impl Machine<'_, '_> {
    /// The leaves are handled here, so that most operands cost no call.
    #[inline(always)]
    pub(super) fn scalar(&mut self, expr: &Expr, state: &State) -> Result<Scalar, Stop> {
        match &expr.kind {
            ExprKind::Constant(Value::Scalar(value)) => Ok(*value),
            ExprKind::Piece(body) => Ok(Scalar::Piece(*body)),
            ExprKind::Local(index) => match self.locals[self.frame + index] {
                Local::Scalar(value) => Ok(value),
                Local::Set(_) => unreachable!("the checker promised a scalar"),
            },
            _ => self.compound(expr, state),
        }
    }

    pub(super) fn holds(&mut self, condition: &Expr, state: &State) -> Result<bool, Stop> {
        Ok(self.scalar(condition, state)?.bool())
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn compound(&mut self, expr: &Expr, state: &State) -> Result<Scalar, Stop> {
        let (topology, at) = (&self.level.board.topology, |fault: Fault| fault.at(expr.span));
        Ok(match &expr.kind {
            ExprKind::Var(var) => self.world.scalar(state, *var),
            ExprKind::Rows => Scalar::Int(topology.rows as i64),
            ExprKind::Cols => Scalar::Int(topology.cols as i64),
            ExprKind::Call { def, args } => {
                let caller = self.enter_frame(args, state)?;
                let value = self.scalar(&self.level.rules.defs[*def].body, state)?;
                self.leave_frame(caller);
                value
            }
            ExprKind::Unary(op, a) => {
                unary(topology.lattice, *op, self.scalar(a, state)?).map_err(at)?
            }
            ExprKind::Binary(op, a, b) => {
                binary(topology.lattice, *op, self.scalar(a, state)?, self.scalar(b, state)?)
                    .map_err(at)?
            }
            ExprKind::And(a, b) => Scalar::Bool(self.holds(a, state)? && self.holds(b, state)?),
            ExprKind::Or(a, b) => Scalar::Bool(self.holds(a, state)? || self.holds(b, state)?),
            ExprKind::If { condition, then, otherwise } => {
                let chosen = if self.holds(condition, state)? { then } else { otherwise };
                self.scalar(chosen, state)?
            }
            ExprKind::Field(field, piece) => {
                let body = self.scalar(piece, state)?.piece();
                self.field(*field, body, state).map_err(at)?
            }
            ExprKind::SymbolAt(cell) => {
                let cell = self.scalar(cell, state)?.cell();
                let symbol = self.look(cell, state, |here| here.tile.symbol);
                Scalar::Symbol(symbol.ok_or(Why::OffBoard(cell).at(expr.span))?)
            }
            ExprKind::Attribute { tag, cell } => {
                match self.attribute(*tag, cell, expr.span, state)? {
                    Value::Scalar(value) => value,
                    Value::Set(_) => unreachable!("the checker promised a scalar"),
                }
            }
            ExprKind::CanStep { piece, dir } => {
                let (body, dir) =
                    (self.scalar(piece, state)?.piece(), self.scalar(dir, state)?.dir());
                Scalar::Bool(
                    topology.lattice.directions().has(dir)
                        && self.try_step(body, state.place(body), dir, state).is_ok(),
                )
            }
            ExprKind::In { member, set } => {
                let member = self.scalar(member, state)?;
                Scalar::Bool(self.contains(set, member, state)?)
            }
            ExprKind::SameSet(a, b) => {
                Scalar::Bool(self.listed(a, state)? == self.listed(b, state)?)
            }
            ExprKind::Size(set) => Scalar::Int(
                self.listed(set, state)?.len().try_into().map_err(|_| at(Fault::Overflow))?,
            ),
            ExprKind::Quantify { quantifier, domain, condition } => {
                self.quantify(*quantifier, domain, condition, expr.span, state)?
            }
            ExprKind::Constant(_) | ExprKind::Piece(_) | ExprKind::Local(_) => {
                unreachable!("`scalar` takes the leaves")
            }
            ExprKind::Tag(_)
            | ExprKind::Walls
            | ExprKind::OpenCells
            | ExprKind::Covered(_)
            | ExprKind::CellsOf(_)
            | ExprKind::PlacesOf(_)
            | ExprKind::Reach(_)
            | ExprKind::SetOf(_)
            | ExprKind::Range(..)
            | ExprKind::Union(..)
            | ExprKind::Difference(..) => unreachable!("the checker promised a scalar"),
        })
    }

    fn field(&self, field: Field, body: BodyId, state: &State) -> Result<Scalar, Fault> {
        let (place, body) = (state.place(body), &self.level.bodies[body]);
        Ok(match field {
            Field::Cell => Scalar::Cell(place.cell),
            Field::Heading => Scalar::Dir(place.heading.ok_or(Fault::NoHeading)?),
            Field::Name => Scalar::Symbol(body.name),
            Field::Width => Scalar::Int(body.width()),
            Field::Height => Scalar::Int(body.height()),
        })
    }

    pub(super) fn attribute(
        &mut self,
        tag: usize,
        cell: &Expr,
        span: Span,
        state: &State,
    ) -> Result<Value, Stop> {
        let cell = self.scalar(cell, state)?.cell();
        let seen = self.look(cell, state, |here| here.attribute(tag).ok_or(here.tile.wall));
        match seen {
            Some(Ok(value)) => Ok(value),
            Some(Err(true)) => Err(Why::WallLacks(cell, tag).at(span)),
            Some(Err(false)) => Err(Fault::MissingAttribute(cell, tag).at(span)),
            None => Err(Why::OffBoard(cell).at(span)),
        }
    }

    fn quantify(
        &mut self,
        quantifier: Quantifier,
        domain: &Domain,
        condition: &Expr,
        span: Span,
        state: &State,
    ) -> Result<Scalar, Stop> {
        let mut count = 0;
        for member in self.domain(domain, state)?.iter() {
            self.count_round(span)?;
            self.locals.push(Local::Scalar(member));
            let fits = self.holds(condition, state)?;
            self.locals.pop();
            match (quantifier, fits) {
                (Quantifier::First, true) => return Ok(member),
                (Quantifier::Any, true) | (Quantifier::All, false) => {
                    return Ok(Scalar::Bool(fits));
                }
                _ => count += i64::from(fits),
            }
        }
        match quantifier {
            Quantifier::First => Err(Why::NothingFits.at(span)),
            Quantifier::Count => Ok(Scalar::Int(count)),
            _ => Ok(Scalar::Bool(quantifier == Quantifier::All)),
        }
    }
}
