//! Expressions whose value is a set.

use std::sync::Arc;

use super::fault::Fault;
use super::local::{LazySet, Local};
use super::machine::Machine;
use super::operator::symbol_range;
use super::stop::Stop;
use crate::base::diagnostic::Span;
use crate::language::model::{
    BodyId, Cell, Expr, ExprKind, ListOp, Scalar, Set, State, TileSet, Type, Value,
};

impl Machine<'_, '_> {
    /// One cell or a set of cells, as a set.
    pub(super) fn cells(&mut self, expr: &Expr, state: &State) -> Result<Set, Stop> {
        if expr.ty.is_set() {
            self.listed(expr, state)
        } else {
            Ok(Set::from_iter([self.scalar(expr, state)?]))
        }
    }

    /// Without the pieces that have been removed since the set was made.
    pub(super) fn listed(&mut self, expr: &Expr, state: &State) -> Result<Set, Stop> {
        let set = self.set(expr, state)?;
        let set = self.list_set(&set, expr.span, state)?;
        Ok(match expr.ty.member() {
            Type::Piece => set.iter().filter(|&piece| self.is_present(piece, state)).collect(),
            _ => set,
        })
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn set(&mut self, expr: &Expr, state: &State) -> Result<LazySet, Stop> {
        let level = self.level;
        let cells = |cells: &mut dyn Iterator<Item = Cell>| cells.map(Scalar::Cell).collect();
        let covered = |body: BodyId| {
            state
                .find(body)
                .into_iter()
                .flat_map(move |at| level.cells_of(body, at.cell))
        };
        let whole = |value| {
            if let Value::Set(set) = value {
                set
            } else {
                unreachable!("the checker promised a set")
            }
        };
        Ok(LazySet::Listed(match &expr.kind {
            ExprKind::Tiles(set) => return Ok(LazySet::Tiles(*set)),
            ExprKind::Union(a, b) => {
                return Ok(LazySet::Union(Arc::new((self.set(a, state)?, self.set(b, state)?))));
            }
            ExprKind::Difference(a, b) => {
                return Ok(LazySet::Difference(Arc::new((
                    self.set(a, state)?,
                    self.set(b, state)?,
                ))));
            }
            ExprKind::Local(index) => match &self.locals[self.frame + index] {
                Local::Set(set) => return Ok(set.clone()),
                Local::Scalar(_) | Local::List(_) => unreachable!("the checker promised a set"),
            },
            ExprKind::Call { def, args } => return self.call(*def, args, state, Self::set),
            ExprKind::Do { body, result } => return self.run_def(body, result, state, Self::set),
            ExprKind::If { condition, then, otherwise } => {
                let chosen = if self.holds(condition, state)? { then } else { otherwise };
                return self.set(chosen, state);
            }
            ExprKind::Constant(Value::Set(set)) => set.clone(),
            ExprKind::Var(var) => self.world.set(state, *var),
            ExprKind::Covered(group) => cells(&mut level.members(*group).flat_map(covered)),
            ExprKind::CellsOf(piece) => cells(&mut covered(self.body(piece, state)?)),
            ExprKind::PlacesOf(pieces) => cells(
                &mut self
                    .listed(pieces, state)?
                    .iter()
                    .map(|piece| state.cell(piece.piece())),
            ),
            ExprKind::Reach(piece) => {
                let body = self.body(piece, state)?;
                let reached = self.reach(body, state);
                self.toil(reached.len());
                cells(&mut reached.into_iter())
            }
            ExprKind::Attribute { tag, cell } => {
                whole(self.attribute(*tag, cell, expr.span, state)?)
            }
            ExprKind::LinkField(field, link) => {
                whole(self.link_field(*field, link, expr.span, state)?)
            }
            ExprKind::Links(None) => level.links.as_set(),
            ExprKind::Links(Some(cell)) => level.links.leaving(self.scalar(cell, state)?.cell()),
            ExprKind::SetOf(members) => members
                .iter()
                .map(|member| self.present(member, state))
                .collect::<Result<_, _>>()?,
            ExprKind::Collect { domain, filter, value } => self
                .collect((domain, filter.as_deref(), value), expr, state)?
                .into_iter()
                .collect(),
            ExprKind::List(ListOp::Distinct, list) => {
                self.list(&list[0], state)?.iter().copied().collect()
            }
            ExprKind::Range(first, last) => {
                match (self.scalar(first, state)?, self.scalar(last, state)?) {
                    (Scalar::Int(first), Scalar::Int(last)) => Set::ints(first, last),
                    (first, last) => symbol_range(first.symbol(), last.symbol())
                        .map_err(|fault| fault.at(expr.span))?,
                }
            }
            // Only what has no value at all can stand here, and working it out stops the move.
            ExprKind::Constant(Value::Scalar(_) | Value::List(_))
            | ExprKind::Piece(_)
            | ExprKind::Rows
            | ExprKind::Cols
            | ExprKind::Floors
            | ExprKind::Reduce(..)
            | ExprKind::Unary(..)
            | ExprKind::Binary(..)
            | ExprKind::And(..)
            | ExprKind::Or(..)
            | ExprKind::Field(..)
            | ExprKind::SymbolAt(_)
            | ExprKind::CanStep { .. }
            | ExprKind::In { .. }
            | ExprKind::SameSet(..)
            | ExprKind::Size(_)
            | ExprKind::List(..)
            | ExprKind::Quantify { .. } => {
                return self
                    .scalar(expr, state)
                    .map(|_| unreachable!("the checker promised a set"));
            }
        }))
    }

    /// Of a set or a list.
    pub(super) fn contains(
        &mut self,
        set: &Expr,
        member: Scalar,
        state: &State,
    ) -> Result<bool, Stop> {
        Ok(match &set.kind {
            _ if set.ty.is_list() => self.list(set, state)?.contains(&member),
            ExprKind::Constant(Value::Set(set)) => set.contains(member),
            ExprKind::Var(var) => self.world.has(state, *var, member),
            ExprKind::Tiles(set) => self.has_tile(*set, member.cell(), state),
            ExprKind::Covered(group) => self
                .level
                .members(*group)
                .any(|body| self.world.covers(state, body, member.cell())),
            _ => {
                let set = self.set(set, state)?;
                self.has(&set, member, state)
            }
        })
    }

    #[inline]
    fn has_tile(&mut self, set: TileSet, cell: Cell, state: &State) -> bool {
        let board = &self.level.board;
        self.look(cell, state, |here| board.is_in(set, Some(here.tile)))
            .unwrap_or_else(|| board.is_in(set, None))
    }

    fn has(&mut self, set: &LazySet, member: Scalar, state: &State) -> bool {
        match set {
            LazySet::Listed(set) => set.contains(member),
            LazySet::Tiles(set) => self.has_tile(*set, member.cell(), state),
            LazySet::Outside => self.look(member.cell(), state, drop).is_none(),
            LazySet::AsOf(then) => self.has(&then.0, member, &then.1),
            LazySet::Union(both) => {
                self.has(&both.0, member, state) || self.has(&both.1, member, state)
            }
            LazySet::Difference(both) => {
                self.has(&both.0, member, state) && !self.has(&both.1, member, state)
            }
        }
    }

    pub(super) fn list_set(&self, set: &LazySet, span: Span, state: &State) -> Result<Set, Stop> {
        let board = &self.level.board;
        let short = |set: &LazySet| match self.list_set(set, span, state)? {
            set if set.len() > Set::MAX_LISTED => Err(Fault::SetTooLarge.at(span)),
            set => Ok(set),
        };
        Ok(match set {
            LazySet::Listed(set) => set.clone(),
            LazySet::Tiles(set) => {
                let is_in = |&(index, _): &_| {
                    board.is_in(*set, Some(self.world.tile_at(state, index).tile))
                };
                self.toil(board.topology.area());
                board
                    .cells()
                    .filter(is_in)
                    .map(|(_, cell)| Scalar::Cell(cell))
                    .collect()
            }
            LazySet::Outside => Set::EMPTY,
            LazySet::AsOf(then) => self.list_set(&then.0, span, &then.1)?,
            LazySet::Union(both) => short(&both.0)?.iter().chain(short(&both.1)?.iter()).collect(),
            LazySet::Difference(both) => {
                let without = self.list_set(&both.1, span, state)?;
                short(&both.0)?
                    .iter()
                    .filter(|member| !without.contains(*member))
                    .collect()
            }
        })
    }

    /// A value that is to be kept in a local, and must not follow the board from now on.
    #[inline]
    pub(super) fn kept(&self, value: Local, state: &State) -> Local {
        match value {
            Local::Set(set)
                if self.level.rules.assigns_symbols && !matches!(set, LazySet::Listed(_)) =>
            {
                Local::Set(LazySet::AsOf(Arc::new((set, state.clone()))))
            }
            value => value,
        }
    }

    /// A value for a local that can be assigned. A set is listed, or a loop would nest it ever deeper.
    pub(super) fn settled(&mut self, expr: &Expr, state: &State) -> Result<Local, Stop> {
        let set = match self.local(expr, state)? {
            Local::Set(set) if !matches!(set, LazySet::Listed(_)) => set,
            value => return Ok(value),
        };
        let listed = self.list_set(&set, expr.span, state)?;
        self.count_copy(listed.len(), expr.span)?;
        let listed = LazySet::Listed(listed);
        Ok(Local::Set(if set.has_outside() {
            LazySet::Union(Arc::new((listed, LazySet::Outside)))
        } else {
            listed
        }))
    }
}
