//! Pieces that come and go.

use super::fault::Fault;
use super::machine::Machine;
use super::stop::{Stop, Why};
use crate::language::model::{BodyId, Expr, ExprKind, Place, Scalar, State};

impl Machine<'_, '_> {
    /// How often the running move has added a body.
    #[inline]
    pub(super) fn generation(&self, body: BodyId) -> u32 {
        self.generations.get(body).copied().unwrap_or(0)
    }

    /// Whether a value may still be used: false of a piece that has been removed, and true of all else.
    #[inline]
    pub(super) fn is_present(&self, value: Scalar, state: &State) -> bool {
        let Scalar::Piece(body, generation) = value else { return true };
        state.find(body).is_some() && self.generation(body) == generation
    }

    /// The value of an expression, which must not be a removed piece. Such a piece may only be passed
    /// on, or compared with `is`.
    #[inline(always)]
    pub(super) fn present(&mut self, expr: &Expr, state: &State) -> Result<Scalar, Stop> {
        let value = self.scalar(expr, state)?;
        if self.is_present(value, state) { Ok(value) } else { Err(Fault::Removed.at(expr.span)) }
    }

    /// Which piece an expression gives. It must be on the board.
    #[inline(always)]
    pub(super) fn body(&mut self, piece: &Expr, state: &State) -> Result<BodyId, Stop> {
        match piece.kind {
            // The commonest case by far, and one that is never added again.
            ExprKind::Piece(body) if state.find(body).is_some() => Ok(body),
            _ => Ok(self.present(piece, state)?.piece()),
        }
    }

    pub(super) fn remove(&mut self, piece: &Expr, state: &mut State) -> Result<(), Stop> {
        let body = self.body(piece, state)?;
        if self.level.piece_name(body).is_some() {
            return Err(Fault::NamedRemoval(body).at(piece.span));
        }
        state.put(body, None);
        Ok(())
    }

    /// Puts a new member of a group on the board, in a body that is not in use.
    pub(super) fn add(&mut self, group: usize, place: Place, state: &mut State) -> Result<(), Why> {
        let level = self.level;
        let on_board = level.members(group).filter(|&body| state.find(body).is_some());
        if level.limits[group].is_none_or(|limit| on_board.count() >= limit) {
            return Err(Why::GroupIsFull(group));
        }
        let is_spare = |&body: &BodyId| level.bodies[body].is_addable && state.find(body).is_none();
        let mut spares = level.members(group).filter(is_spare);
        // A new member takes over the turn of the body that it reuses, so the choice must not depend
        // on which of several interchangeable bodies was removed.
        let spare = if self.began.is_empty() {
            spares.next()
        } else {
            spares.min_by_key(|&body| self.world.seniority(body, self.began[body]))
        };
        let body = spare.ok_or(Why::GroupIsFull(group))?;
        self.try_jump(body, place.cell, state)?;
        state.put(body, place);
        self.generations.resize(level.bodies.len(), 0);
        self.generations[body] += 1;
        Ok(())
    }
}
