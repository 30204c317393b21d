//! Expressions whose value is neither a set nor a list.

use super::fault::Fault;
use super::local::Local;
use super::machine::Machine;
use super::operator::{binary, unary};
use super::stop::{Stop, Why};
use crate::base::diagnostic::Span;
use crate::language::model::{
    Binary, Block, Expr, ExprKind, Field, LinkField, Scalar, State, Unary, Value,
};

impl Machine<'_, '_> {
    /// The leaves are handled here, so that most operands cost no call.
    #[inline(always)]
    pub(super) fn scalar(&mut self, expr: &Expr, state: &State) -> Result<Scalar, Stop> {
        match &expr.kind {
            ExprKind::Constant(Value::Scalar(value)) => Ok(*value),
            ExprKind::Piece(body) => Ok(Scalar::Piece(*body, 0)),
            ExprKind::Local(index) => match self.locals[self.frame + index] {
                Local::Scalar(value) => Ok(value),
                _ => unreachable!("the checker promised a scalar"),
            },
            ExprKind::Rows => Ok(Scalar::Int(self.level.board.topology.rows as i64)),
            ExprKind::Cols => Ok(Scalar::Int(self.level.board.topology.cols as i64)),
            ExprKind::Unary(op, a) => self.apply_unary(*op, a, expr.span, state),
            ExprKind::Binary(op, a, b) => self.apply_binary(*op, a, b, expr.span, state),
            _ => self.compound(expr, state),
        }
    }

    /// This and `apply_binary` are apart from `compound`, whose large frame would cost more than most
    /// operations.
    #[inline(never)]
    fn apply_unary(
        &mut self,
        op: Unary,
        a: &Expr,
        span: Span,
        state: &State,
    ) -> Result<Scalar, Stop> {
        let a = self.operand(a, state)?;
        unary(self.level.board.lattice(), op, a).map_err(|fault| fault.at(span))
    }

    #[inline(never)]
    fn apply_binary(
        &mut self,
        op: Binary,
        a: &Expr,
        b: &Expr,
        span: Span,
        state: &State,
    ) -> Result<Scalar, Stop> {
        let a = self.operand(a, state)?;
        let b = self.operand(b, state)?;
        let lattice = self.level.board.lattice();
        let result = binary(lattice, op, a, b).map_err(|fault| fault.at(span))?;
        if self.readings.is_some() {
            self.note_size(result);
        }
        Ok(result)
    }

    /// As `scalar`, with no call for a piece's field either. `scalar` itself cannot inline that,
    /// since a field holds an expression.
    #[inline(always)]
    fn operand(&mut self, expr: &Expr, state: &State) -> Result<Scalar, Stop> {
        match &expr.kind {
            ExprKind::Field(field, piece) => self.field(*field, piece, expr.span, state),
            _ => self.scalar(expr, state),
        }
    }

    pub(super) fn holds(&mut self, condition: &Expr, state: &State) -> Result<bool, Stop> {
        Ok(self.scalar(condition, state)?.bool())
    }

    /// The kinds of expression that `scalar` does not take itself.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn compound(&mut self, expr: &Expr, state: &State) -> Result<Scalar, Stop> {
        let topology = &self.level.board.topology;
        Ok(match &expr.kind {
            ExprKind::Var(var) => self.world.scalar(state, *var),
            ExprKind::Entry(entry) => {
                let var = self.entry(entry, state)?;
                self.world.scalar(state, var)
            }
            ExprKind::Last(list) => {
                *self.list(list, state)?.last().ok_or(Why::EmptyList.at(expr.span))?
            }
            ExprKind::Floors => Scalar::Int(topology.floors as i64),
            ExprKind::Call { def, args } => self.call(*def, args, state, Self::scalar)?,
            ExprKind::Do { body, result } => self.run_def(body, result, state, Self::scalar)?,
            ExprKind::Reduce(how, cell) => {
                let cell = self.scalar(cell, state)?.cell();
                Scalar::Cell(topology.reduced(cell, *how))
            }
            ExprKind::List(op, operands) => self.read_list(*op, operands, expr, state)?,
            ExprKind::LinkField(field, link) => {
                as_scalar(self.link_field(*field, link, expr.span, state)?)
            }
            ExprKind::And(a, b) => Scalar::Bool(self.holds(a, state)? && self.holds(b, state)?),
            ExprKind::Or(a, b) => Scalar::Bool(self.holds(a, state)? || self.holds(b, state)?),
            ExprKind::If { condition, then, otherwise } => {
                let chosen = if self.holds(condition, state)? { then } else { otherwise };
                self.scalar(chosen, state)?
            }
            ExprKind::Field(field, piece) => self.field(*field, piece, expr.span, state)?,
            ExprKind::SymbolAt(cell) => {
                let cell = self.scalar(cell, state)?.cell();
                let symbol = self.look(cell, state, |here| here.tile.symbol);
                Scalar::Symbol(symbol.ok_or(Why::OffBoard(cell).at(expr.span))?)
            }
            ExprKind::Attribute { tag, cell } => {
                as_scalar(self.attribute(*tag, cell, expr.span, state)?)
            }
            ExprKind::CanStep { piece, dir } => Scalar::Bool(self.can_step(piece, dir, state)?),
            ExprKind::In { member, set } => {
                let member = self.scalar(member, state)?;
                Scalar::Bool(self.contains(set, member, state)?)
            }
            ExprKind::SameSet(a, b) => {
                Scalar::Bool(self.listed(a, state)? == self.listed(b, state)?)
            }
            ExprKind::Size(members) => Scalar::Int(self.size(members, expr.span, state)?),
            ExprKind::Quantify { quantifier, domains, body } => {
                self.quantify(*quantifier, domains, body, expr.span, state)?
            }
            ExprKind::Constant(_)
            | ExprKind::Piece(_)
            | ExprKind::Local(_)
            | ExprKind::Rows
            | ExprKind::Cols
            | ExprKind::Unary(..)
            | ExprKind::Binary(..) => {
                unreachable!("`scalar` takes these")
            }
            ExprKind::Tiles(_)
            | ExprKind::Collect { .. }
            | ExprKind::Links(_)
            | ExprKind::Covered(_)
            | ExprKind::CellsOf(_)
            | ExprKind::PlacesOf(_)
            | ExprKind::Reach(_)
            | ExprKind::Around(_)
            | ExprKind::Ray { .. }
            | ExprKind::Region { .. }
            | ExprKind::SetOf(_)
            | ExprKind::Range(..)
            | ExprKind::Union(..)
            | ExprKind::Difference(..) => unreachable!("the checker promised a scalar"),
        })
    }

    #[inline]
    fn can_step(&mut self, piece: &Expr, dir: &Expr, state: &State) -> Result<bool, Stop> {
        let body = self.body(piece, state)?;
        let dir = self.scalar(dir, state)?.dir();
        let is_direction = self.level.board.lattice().directions().has(dir);
        Ok(is_direction && self.may_step(body, state.place(body), dir, state)?)
    }

    /// How many members a set or a list has.
    #[inline]
    fn size(&mut self, members: &Expr, span: Span, state: &State) -> Result<i64, Stop> {
        if members.ty.is_list() {
            return Ok(self.list(members, state)?.len() as i64);
        }
        let size = self.listed(members, state)?.len();
        i64::try_from(size).map_err(|_| Fault::Overflow.at(span))
    }

    #[inline(always)]
    fn field(
        &mut self,
        field: Field,
        piece: &Expr,
        span: Span,
        state: &State,
    ) -> Result<Scalar, Stop> {
        let body = self.body(piece, state)?;
        let place = state.place(body);
        let body = &self.level.bodies[body];
        Ok(match field {
            Field::Cell => Scalar::Cell(place.cell),
            Field::Heading => Scalar::Dir(place.heading.ok_or_else(|| Fault::NoHeading.at(span))?),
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
        // A wall that lacks the attribute only refuses the move. An open cell is a mistake.
        let seen = self.look(cell, state, |here| here.attribute(tag).ok_or(here.tile.wall));
        match seen {
            Some(Ok(value)) => Ok(value),
            Some(Err(is_wall)) if is_wall => Err(Why::WallLacks(cell, tag).at(span)),
            Some(Err(_)) => Err(Fault::MissingAttribute { cell, tag }.at(span)),
            None => Err(Why::OffBoard(cell).at(span)),
        }
    }

    pub(super) fn link_field(
        &mut self,
        field: LinkField,
        link: &Expr,
        span: Span,
        state: &State,
    ) -> Result<Value, Stop> {
        let number = self.scalar(link, state)?.link();
        let link = &self.level.links.all[number];
        match field {
            LinkField::From => Ok(Value::Scalar(Scalar::Cell(link.from))),
            LinkField::To => Ok(Value::Scalar(Scalar::Cell(link.to))),
            LinkField::Attribute(tag) => link
                .attribute(tag)
                .cloned()
                .ok_or(Fault::LinkLacks { link: number, tag }.at(span)),
        }
    }

    /// Calls a def. `work_out` is `scalar`, `set` or `list`, as its type demands.
    #[inline]
    pub(super) fn call<T>(
        &mut self,
        def: usize,
        args: &[Expr],
        state: &State,
        work_out: impl FnOnce(&mut Self, &Expr, &State) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let caller = self.enter_frame(args, state)?;
        let value = work_out(self, &self.level.rules.defs[def].body, state)?;
        self.leave_frame(caller);
        Ok(value)
    }

    /// Runs the statements of a def, and then has `work_out` give its result.
    pub(super) fn run_def<T>(
        &mut self,
        body: &Block,
        result: &Expr,
        state: &State,
        work_out: impl FnOnce(&mut Self, &Expr, &State) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let outer = self.locals.len();
        // These statements change only locals, but any statement needs a state that it may change.
        _ = self.statements(body, &mut state.clone())?;
        let value = work_out(self, result, state)?;
        self.locals.truncate(outer);
        Ok(value)
    }
}

fn as_scalar(value: Value) -> Scalar {
    let Value::Scalar(scalar) = value else { unreachable!("the checker promised a scalar") };
    scalar
}
