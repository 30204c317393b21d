//! Expressions whose value is a set, and domains.

use std::rc::Rc;

use smallvec::SmallVec;

use super::local::{LazySet, Local};
use super::machine::Machine;
use super::operator::symbol_range;
use super::stop::{Fault, Stop};
use crate::diagnostic::Span;
use crate::model::{BodyId, Cell, Domain, Expr, ExprKind, Scalar, Set, State, Tile, Type, Value};

/// The members of a domain, in its order.
pub(super) enum Members {
    Values(Set),
    Pieces(SmallVec<[BodyId; 8]>),
}

impl Members {
    pub fn len(&self) -> u64 {
        match self {
            Members::Values(set) => set.len(),
            Members::Pieces(bodies) => bodies.len() as u64,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Scalar> + '_ {
        (0..self.len()).map(|rank| match self {
            Members::Values(set) => set.nth(rank),
            Members::Pieces(bodies) => Scalar::Piece(bodies[rank as usize]),
        })
    }
}

impl Machine<'_, '_> {
    pub(super) fn domain(&mut self, domain: &Domain, state: &State) -> Result<Members, Stop> {
        let (mut bodies, singles): (SmallVec<_>, _) = match domain {
            Domain::Members(group) => (self.level.members(*group).collect(), 0),
            Domain::Values(set) if *set.ty.member() != Type::Piece => {
                return self.listed(set, state).map(Members::Values);
            }
            Domain::Values(set) => {
                let bodies: SmallVec<_> =
                    self.listed(set, state)?.iter().map(Scalar::piece).collect();
                let singles = bodies.partition_point(|&body| body < self.level.rules.pieces.len());
                (bodies, singles)
            }
        };
        self.world.sort_members(state, &mut bodies[singles..]);
        Ok(Members::Pieces(bodies))
    }

    /// One cell or a set of cells, as a set.
    pub(super) fn cells(&mut self, expr: &Expr, state: &State) -> Result<Set, Stop> {
        match expr.ty.is_set() {
            true => self.listed(expr, state),
            false => Ok(Set::from_iter([self.scalar(expr, state)?])),
        }
    }

    pub(super) fn listed(&mut self, expr: &Expr, state: &State) -> Result<Set, Stop> {
        let set = self.set(expr, state)?;
        self.list(set, expr.span)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn set(&mut self, expr: &Expr, state: &State) -> Result<LazySet, Stop> {
        let cells = |cells: &mut dyn Iterator<Item = Cell>| cells.map(Scalar::Cell).collect();
        let covered = |body: BodyId| self.level.bodies[body].cells(state.cell(body));
        Ok(LazySet::Listed(match &expr.kind {
            ExprKind::Tag(tag) => return Ok(LazySet::Tag(*tag)),
            ExprKind::Walls => return Ok(LazySet::Walls),
            ExprKind::OpenCells => return Ok(LazySet::Open),
            ExprKind::Union(a, b) => {
                return Ok(LazySet::Union(Rc::new((self.set(a, state)?, self.set(b, state)?))));
            }
            ExprKind::Difference(a, b) => {
                return Ok(LazySet::Difference(Rc::new((
                    self.set(a, state)?,
                    self.set(b, state)?,
                ))));
            }
            ExprKind::Local(index) => match &self.locals[self.frame + index] {
                Local::Set(set) => return Ok(set.clone()),
                Local::Scalar(_) => unreachable!("the checker promised a set"),
            },
            ExprKind::Call { def, args } => {
                let caller = self.enter_frame(args, state)?;
                let set = self.set(&self.level.rules.defs[*def].body, state)?;
                self.leave_frame(caller);
                return Ok(set);
            }
            ExprKind::If { condition, then, otherwise } => {
                let chosen = if self.holds(condition, state)? { then } else { otherwise };
                return self.set(chosen, state);
            }
            ExprKind::Constant(Value::Set(set)) => set.clone(),
            ExprKind::Var(var) => self.world.set(state, *var),
            ExprKind::Covered(group) => cells(&mut self.level.members(*group).flat_map(covered)),
            ExprKind::CellsOf(piece) => {
                let body = self.scalar(piece, state)?.piece();
                cells(&mut self.level.bodies[body].cells(state.cell(body)))
            }
            ExprKind::PlacesOf(pieces) => cells(
                &mut self.listed(pieces, state)?.iter().map(|piece| state.cell(piece.piece())),
            ),
            ExprKind::Reach(piece) => {
                let body = self.scalar(piece, state)?.piece();
                cells(&mut self.reach(body, state).into_iter())
            }
            ExprKind::Attribute { tag, cell } => {
                match self.attribute(*tag, cell, expr.span, state)? {
                    Value::Set(set) => set,
                    Value::Scalar(_) => unreachable!("the checker promised a set"),
                }
            }
            ExprKind::SetOf(members) => {
                members.iter().map(|member| self.scalar(member, state)).collect::<Result<_, _>>()?
            }
            ExprKind::Range(first, last) => {
                match (self.scalar(first, state)?, self.scalar(last, state)?) {
                    (Scalar::Int(first), Scalar::Int(last)) => Set::ints(first, last),
                    (first, last) => symbol_range(first.symbol(), last.symbol())
                        .map_err(|fault| fault.at(expr.span))?,
                }
            }
            // Only what has no value at all can stand here, and working it out stops the move.
            ExprKind::Constant(Value::Scalar(_))
            | ExprKind::Piece(_)
            | ExprKind::Rows
            | ExprKind::Cols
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
            | ExprKind::Quantify { .. } => {
                return self
                    .scalar(expr, state)
                    .map(|_| unreachable!("the checker promised a set"));
            }
        }))
    }

    pub(super) fn contains(
        &mut self,
        set: &Expr,
        member: Scalar,
        state: &State,
    ) -> Result<bool, Stop> {
        Ok(match &set.kind {
            ExprKind::Constant(Value::Set(set)) => set.contains(member),
            ExprKind::Var(var) => self.world.has(state, *var, member),
            ExprKind::Covered(group) => {
                self.level.members(*group).any(|body| self.world.covers(state, body, member.cell()))
            }
            _ => {
                let set = self.set(set, state)?;
                self.has(&set, member, state)
            }
        })
    }

    fn has(&mut self, set: &LazySet, member: Scalar, state: &State) -> bool {
        let board = &self.level.board;
        let mut is =
            |test: &dyn Fn(&Tile) -> bool| self.look(member.cell(), state, |here| test(here.tile));
        match set {
            LazySet::Listed(set) => set.contains(member),
            LazySet::Tag(tag) => is(&|tile| board.traits_of(tile).has(*tag)).unwrap_or(false),
            LazySet::Walls => is(&|tile| tile.wall).unwrap_or(true),
            LazySet::Open => is(&|tile| !tile.wall).unwrap_or(false),
            LazySet::Union(both) => {
                self.has(&both.0, member, state) || self.has(&both.1, member, state)
            }
            LazySet::Difference(both) => {
                self.has(&both.0, member, state) && !self.has(&both.1, member, state)
            }
        }
    }

    pub(super) fn list(&self, set: LazySet, span: Span) -> Result<Set, Stop> {
        let board = &self.level.board;
        let cells = |test: &dyn Fn(&Tile) -> bool| {
            let fitting =
                board.topology.cells().enumerate().filter(|(index, _)| test(board.tile_at(*index)));
            fitting.map(|(_, cell)| Scalar::Cell(cell)).collect()
        };
        let short = |set: &LazySet| match self.list(set.clone(), span)? {
            set if set.len() > Set::MAX_LISTED => Err(Fault::SetTooLarge.at(span)),
            set => Ok(set),
        };
        Ok(match set {
            LazySet::Listed(set) => set,
            LazySet::Tag(tag) => cells(&|tile| board.traits_of(tile).has(tag)),
            LazySet::Walls => cells(&|tile| tile.wall),
            LazySet::Open => cells(&|tile| !tile.wall),
            LazySet::Union(both) => short(&both.0)?.iter().chain(short(&both.1)?.iter()).collect(),
            LazySet::Difference(both) => {
                let without = self.list(both.1.clone(), span)?;
                short(&both.0)?.iter().filter(|member| !without.contains(*member)).collect()
            }
        })
    }
}
