//! Pieces that come and go.

use super::fault::Fault;
use super::machine::Machine;
use super::stop::{Stop, Why};
use crate::base::diagnostic::Span;
use crate::language::model::{BodyId, Expr, ExprKind, Given, Place, Scalar, State};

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
        // States must not differ in what a member had before it was removed.
        let level = self.level;
        let fresh = level.bodies[body]
            .group
            .map_or(&[][..], |group| &level.fresh_values[group]);
        for (own, value) in level.group_vars(body).iter().zip(fresh) {
            self.world
                .store(state, own.var, value)
                .map_err(|why| why.at(piece.span))?;
        }
        Ok(())
    }

    /// Carries out the `add` at `span`.
    pub(super) fn add(
        &mut self,
        group: usize,
        place: Place,
        with: &[Given],
        span: Span,
        state: &mut State,
    ) -> Result<(), Stop> {
        let mut values = Vec::new();
        for given in with {
            values.push(self.value(&given.value, state)?);
        }
        let body = self.spare(group, state).ok_or(Why::GroupIsFull(group).at(span))?;
        self.try_jump(body, place.cell, span, state)?;
        state.put(body, place);
        self.generations.resize(self.level.bodies.len(), 0);
        self.generations[body] += 1;

        for (&Given { piece_var, ref value }, worked_out) in with.iter().zip(&values) {
            let var = self.level.bodies[body].var(piece_var);
            let var = var.ok_or(Fault::PieceLacks { body, piece_var }.at(value.span))?;
            self.world
                .store(state, var, worked_out)
                .map_err(|why| why.at(value.span))?;
        }
        Ok(())
    }

    /// The body for a new member of a group, unless that is at its limit.
    fn spare(&self, group: usize, state: &State) -> Option<BodyId> {
        let level = self.level;
        let on_board = level.members(group).filter(|&body| state.find(body).is_some());
        if level.limits[group].is_none_or(|limit| on_board.count() >= limit) {
            return None;
        }
        let is_spare = |&body: &BodyId| level.bodies[body].is_addable && state.find(body).is_none();
        let mut spares = level.members(group).filter(is_spare);
        // A new member takes over the turn of the body that it reuses, so the choice must not depend
        // on which of several interchangeable bodies was removed.
        match self.began() {
            Some(began) => spares.min_by_key(|&body| self.world.seniority_in(began, body)),
            None => spares.next(),
        }
    }
}
