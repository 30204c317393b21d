//! Expressions whose value is a set.

use std::sync::Arc;

use super::fault::Fault;
use super::inquiry::TileQuestion;
use super::local::{EarlierSet, LazySet, Local};
use super::machine::Machine;
use super::operator::symbol_range;
use super::stop::Stop;
use crate::base::diagnostic::Span;
use crate::language::model::{
    BodyId, Cell, Expr, ExprKind, Level, ListOp, Scalar, Set, State, TileSet, Type, Value,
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

    /// The members of a set, without the pieces that have been removed since it was made.
    pub(super) fn listed(&mut self, expr: &Expr, state: &State) -> Result<Set, Stop> {
        let set = self.set(expr, state)?;
        let set = self.list_set(&set, expr.span, state)?;
        Ok(match expr.ty.member() {
            Type::Piece => set.iter().filter(|&piece| self.is_present(piece, state)).collect(),
            _ => set,
        })
    }

    /// The value of a set. It is listed only if it has to be.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn set(&mut self, expr: &Expr, state: &State) -> Result<LazySet, Stop> {
        let level = self.level;
        Ok(match &expr.kind {
            ExprKind::Tiles(set) => self.gated_set(*set, state)?,
            ExprKind::Union(a, b) => LazySet::union(self.set(a, state)?, self.set(b, state)?),
            ExprKind::Difference(a, b) => {
                LazySet::difference(self.set(a, state)?, self.set(b, state)?)
            }
            ExprKind::Local(index) => match &self.locals[self.frame + index] {
                Local::Set(set) => set.clone(),
                Local::Scalar(_) | Local::List(_) => unreachable!("the checker promised a set"),
            },
            ExprKind::Call { def, args } => self.call(*def, args, state, Self::set)?,
            ExprKind::Do { body, result } => self.run_def(body, result, state, Self::set)?,
            ExprKind::If { condition, then, otherwise } => {
                let chosen = if self.holds(condition, state)? { then } else { otherwise };
                self.set(chosen, state)?
            }
            ExprKind::Constant(Value::Set(set)) => LazySet::Listed(set.clone()),
            ExprKind::Var(var) => LazySet::Listed(self.world.set(state, *var)),
            ExprKind::Entry(entry) => {
                let var = self.entry(entry, state)?;
                LazySet::Listed(self.world.set(state, var))
            }
            ExprKind::Covered(_)
            | ExprKind::CellsOf(_)
            | ExprKind::PlacesOf(_)
            | ExprKind::Reach(_)
            | ExprKind::Around(_)
            | ExprKind::Region { .. } => self.cells_on_board(expr, state)?,
            ExprKind::Attribute { tag, cell } => {
                as_set(self.attribute(*tag, cell, expr.span, state)?)
            }
            ExprKind::LinkField(field, link) => {
                as_set(self.link_field(*field, link, expr.span, state)?)
            }
            ExprKind::Links(None) => LazySet::Listed(level.links.as_set()),
            ExprKind::Links(Some(cell)) => {
                LazySet::Listed(level.links.leaving(self.scalar(cell, state)?.cell()))
            }
            ExprKind::SetOf(members) => {
                let members = members.iter().map(|member| self.present(member, state));
                LazySet::Listed(members.collect::<Result<_, _>>()?)
            }
            ExprKind::Collect { domains, filter, value } => {
                let members = self.collect(domains, filter.as_deref(), value, expr, state)?;
                LazySet::Listed(members.into_iter().collect())
            }
            ExprKind::List(ListOp::Distinct, list) => {
                LazySet::Listed(self.list(&list[0], state)?.iter().copied().collect())
            }
            ExprKind::Range(first, last) => {
                LazySet::Listed(self.range(first, last, expr.span, state)?)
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
            | ExprKind::Last(_)
            | ExprKind::Ray { .. }
            | ExprKind::Quantify { .. } => {
                self.scalar(expr, state)?;
                unreachable!("the checker promised a set")
            }
        })
    }

    /// The sets of cells that pieces cover, or that steps or ways lead to.
    fn cells_on_board(&mut self, expr: &Expr, state: &State) -> Result<LazySet, Stop> {
        let level = self.level;
        let covered = |body| covered_by(level, state, body);
        Ok(match &expr.kind {
            ExprKind::Covered(group) => of_cells(level.members(*group).flat_map(covered)),
            ExprKind::CellsOf(piece) => of_cells(covered(self.body(piece, state)?)),
            ExprKind::PlacesOf(pieces) => {
                let pieces = self.listed(pieces, state)?;
                of_cells(pieces.iter().map(|piece| state.cell(piece.piece())))
            }
            ExprKind::Reach(piece) => {
                let body = self.body(piece, state)?;
                let reached = self.reach(body, state)?;
                self.add_effort(reached.len());
                of_cells(reached.into_iter())
            }
            ExprKind::Around(cell) => {
                let cell = self.scalar(cell, state)?.cell();
                of_cells(self.around(cell, state)?.into_iter())
            }
            ExprKind::Region { seeds, condition } => {
                of_cells(self.region(seeds, condition, expr.span, state)?.into_iter())
            }
            _ => unreachable!("only these are passed here"),
        })
    }

    /// `first..last`, of numbers or of symbols.
    fn range(&mut self, first: &Expr, last: &Expr, span: Span, state: &State) -> Result<Set, Stop> {
        match (self.scalar(first, state)?, self.scalar(last, state)?) {
            (Scalar::Int(first), Scalar::Int(last)) => Ok(Set::ints(first, last)),
            (first, last) => {
                symbol_range(first.symbol(), last.symbol()).map_err(|fault| fault.at(span))
            }
        }
    }

    /// Whether a set or a list has a member. The commonest sets are asked without being made.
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
            ExprKind::Tiles(set) => {
                let as_open = self.has_tile(*set, member.cell(), state);
                let follows_gates = matches!(set, TileSet::Walls | TileSet::Open);
                as_open != (follows_gates && self.is_shut_cell(member.cell(), state)?)
            }
            ExprKind::Covered(group) => self
                .level
                .members(*group)
                .any(|body| self.world.covers(state, body, member.cell())),
            // To make such a set would read every gate of the board.
            ExprKind::Union(a, b) if self.world.has_gates => {
                self.contains(a, member, state)? | self.contains(b, member, state)?
            }
            ExprKind::Difference(a, b) if self.world.has_gates => {
                self.contains(a, member, state)? & !self.contains(b, member, state)?
            }
            ExprKind::Call { def, args } if self.world.has_gates && args.is_empty() => {
                self.call(*def, args, state, |this, body, state| {
                    this.contains(body, member, state)
                })?
            }
            _ => {
                let set = self.set(set, state)?;
                self.has(&set, member, state)
            }
        })
    }

    #[inline]
    fn has_tile(&mut self, set: TileSet, cell: Cell, state: &State) -> bool {
        let board = &self.level.board;
        self.ask(cell, state, TileQuestion::IsIn(set))
            .unwrap_or_else(|| board.is_in(set, None))
    }

    fn has(&mut self, set: &LazySet, member: Scalar, state: &State) -> bool {
        match set {
            LazySet::Listed(set) => set.contains(member),
            LazySet::Tiles(set) => self.has_tile(*set, member.cell(), state),
            LazySet::Outside => self.look(member.cell(), state, drop).is_none(),
            LazySet::AsOf(earlier) => self.has(&earlier.set, member, &earlier.state),
            LazySet::Union(both) => {
                self.has(&both.left, member, state) || self.has(&both.right, member, state)
            }
            LazySet::Difference(both) => {
                self.has(&both.left, member, state) && !self.has(&both.right, member, state)
            }
        }
    }

    /// The members of a lazy set. Those off the board are left out.
    pub(super) fn list_set(
        &mut self,
        set: &LazySet,
        span: Span,
        state: &State,
    ) -> Result<Set, Stop> {
        let board = &self.level.board;
        Ok(match set {
            LazySet::Listed(set) => set.clone(),
            LazySet::Tiles(set) => {
                self.add_effort(board.topology.area());
                self.note_listing(*set, state);
                let is_in = |index| board.is_in(*set, Some(self.world.tile_at(state, index).tile));
                let cells = board.cells().filter(|&(index, _)| is_in(index));
                cells.map(|(_, cell)| Scalar::Cell(cell)).collect()
            }
            LazySet::Outside => Set::EMPTY,
            LazySet::AsOf(earlier) => self.list_set(&earlier.set, span, &earlier.state)?,
            LazySet::Union(both) => {
                let left = self.list_short_set(&both.left, span, state)?;
                let right = self.list_short_set(&both.right, span, state)?;
                left.iter().chain(right.iter()).collect()
            }
            LazySet::Difference(both) => {
                let without = self.list_set(&both.right, span, state)?;
                self.list_short_set(&both.left, span, state)?
                    .iter()
                    .filter(|member| !without.contains(*member))
                    .collect()
            }
        })
    }

    /// As `list_set`, for a set that is to be gone through. A range of numbers may be too long.
    fn list_short_set(&mut self, set: &LazySet, span: Span, state: &State) -> Result<Set, Stop> {
        match self.list_set(set, span, state)? {
            set if set.len() > Set::MAX_LISTED => Err(Fault::SetTooLarge.at(span)),
            set => Ok(set),
        }
    }

    /// A value that is to be kept in a local, and must not follow the board from now on.
    #[inline]
    pub(super) fn kept(&self, value: Local, state: &State) -> Local {
        match value {
            Local::Set(set) if self.level.rules.assigns_symbols && !set.is_listed() => {
                Local::Set(LazySet::AsOf(Arc::new(EarlierSet { set, state: state.clone() })))
            }
            value => value,
        }
    }

    /// A value for a local that can be assigned. A set is listed, or a loop would nest it ever deeper.
    pub(super) fn settled(&mut self, expr: &Expr, state: &State) -> Result<Local, Stop> {
        let set = match self.local(expr, state)? {
            Local::Set(set) if !set.is_listed() => set,
            value => return Ok(value),
        };
        let listed = self.list_set(&set, expr.span, state)?;
        self.count_copy(listed.len(), expr.span)?;
        let listed = LazySet::Listed(listed);
        if set.has_outside() {
            return Ok(Local::Set(LazySet::union(listed, LazySet::Outside)));
        }
        Ok(Local::Set(listed))
    }
}

/// The cells that a piece covers, which are none if it is not on the board.
fn covered_by<'l>(
    level: &'l Level,
    state: &State,
    body: BodyId,
) -> impl Iterator<Item = Cell> + use<'l> {
    let place = state.find(body);
    place
        .into_iter()
        .flat_map(move |place| level.cells_of(body, place.cell))
}

fn of_cells(cells: impl Iterator<Item = Cell>) -> LazySet {
    LazySet::Listed(cells.map(Scalar::Cell).collect())
}

fn as_set(value: Value) -> LazySet {
    let Value::Set(set) = value else { unreachable!("the checker promised a set") };
    LazySet::Listed(set)
}
