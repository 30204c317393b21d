//! Where pieces may go.

use super::pieces::Stance;
use super::state::LiveState;
use crate::compile::bytecode::vm::lists::{WordList, has};
use crate::compile::bytecode::vm::outcome::{Interruption, Ruling, Running, escape_unless};
use crate::compile::bytecode::word::{self, DataWord};
use crate::compile::normal::Solids;
use crate::language::model::{BodyId, Dir, Owner};

/// The pieces that a step may push.
#[derive(Clone, Copy)]
pub struct MayBePushed<'p> {
    pub owners: &'p [Owner],
    /// A set of more pieces.
    pub picked: &'p [DataWord],
}

/// Some pieces that all move at once, and whether others are in their way.
#[derive(Clone, Copy)]
struct Movers<'m> {
    pieces: &'m [DataWord],
    solids: Solids,
}

impl LiveState<'_> {
    #[inline]
    pub(super) fn is_direction(&self, dir: Dir) -> bool {
        self.world.level.board.lattice().directions().has(dir)
    }

    /// Whether no piece on a cell is in the way of those that are moving.
    #[inline(always)]
    fn has_room(&self, cell: DataWord, movers: Movers) -> bool {
        let is_moving = |body| movers.pieces.iter().any(|&piece| word::body(piece) == body);
        movers.solids == Solids::Yield
            || !self
                .pieces
                .on(cell)
                .any(|part| part.is_solid && !is_moving(part.body as BodyId))
    }

    /// Whether one of the movers may step on from a stance.
    #[inline(always)]
    fn may_step(&self, body: BodyId, from: Stance, dir: Dir, movers: Movers) -> bool {
        self.pieces.parts_of(body).iter().all(|part| {
            let cell = self.pieces.shifted(from.cell, part.shift);
            let to = self.pieces.neighbour(cell, dir);
            self.tiles.tile(to).is_some_and(|there| there.lets_enter(dir))
                && self
                    .tiles
                    .tile(cell)
                    .is_some_and(|here| here.lets_leave(from.heading, dir))
                && self.has_room(to, movers)
        })
    }

    pub fn can_step(&self, piece: DataWord, dir: Dir, solids: Solids) -> bool {
        let body = word::body(piece);
        let movers = Movers { pieces: &[piece], solids };
        self.is_direction(dir) && self.may_step(body, self.pieces.stances[body], dir, movers)
    }

    /// Whether a piece could step in one of the board's directions, if it stood on a cell with no
    /// heading.
    #[inline]
    pub fn can_step_from(&self, piece: DataWord, cell: DataWord, dir: Dir, solids: Solids) -> bool {
        let from = Stance { cell, heading: None, generation: 0 };
        self.may_step(word::body(piece), from, dir, Movers { pieces: &[piece], solids })
    }

    pub fn step(&mut self, piece: DataWord, dir: Dir, solids: Solids) -> Running<Ruling> {
        self.step_movers(Movers { pieces: &[piece], solids }, dir)
    }

    pub fn step_all(&mut self, pieces: &[DataWord], dir: Dir, solids: Solids) -> Running<Ruling> {
        self.step_movers(Movers { pieces, solids }, dir)
    }

    /// Lists a piece, and all that may be pushed and are in its way or in theirs.
    pub fn list_pushed(
        &self,
        piece: DataWord,
        dir: Dir,
        pushable: MayBePushed,
        moving: &mut WordList,
    ) -> Running<()> {
        escape_unless(self.is_direction(dir))?;
        let bodies = &self.world.level.bodies;
        let is_pushed = |other: DataWord| {
            let is_named = pushable.owners.iter().any(|&owner| match owner {
                Owner::Single(single) => single == word::body(other),
                Owner::Group(group) => bodies[word::body(other)].group == Some(group),
            });
            is_named || has(pushable.picked, other)
        };
        moving.clear();
        moving.push(piece);
        let mut next = 0;
        while let Some(&pusher) = moving.get(next) {
            next += 1;
            for part in self.pieces.parts_of(word::body(pusher)) {
                for ahead in self.pieces.on(self.pieces.neighbour(part.cell, dir)) {
                    let other = self.pieces.piece(ahead.body as BodyId);
                    if is_pushed(other) && !moving.contains(&other) {
                        moving.push(other);
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn step_movers(&mut self, movers: Movers, dir: Dir) -> Running<Ruling> {
        escape_unless(self.is_direction(dir))?;
        let bodies = || movers.pieces.iter().map(|&piece| word::body(piece));
        // All must be able to go before any does.
        if !bodies().all(|body| self.may_step(body, self.pieces.stances[body], dir, movers)) {
            return Ok(Ruling::Refused);
        }
        for body in bodies() {
            let from = self.pieces.stances[body];
            // A step up or down keeps the heading.
            let heading = if dir.is_vertical() { from.heading } else { Some(dir) };
            self.set_stance(
                body,
                Stance { cell: self.pieces.neighbour(from.cell, dir), heading, ..from },
            );
        }
        Ok(Ruling::Allowed)
    }

    /// Whether a piece may stand with its first cell on `to`.
    pub(super) fn may_stand(&self, body: BodyId, to: DataWord, solids: Solids) -> Running<bool> {
        if self.tiles.index(to).is_none() {
            // Where edges are joined, such a cell may stand for one that is on the board.
            let joins_edges = self.world.level.board.topology.wrap.joins_edges();
            let is_unreduced = joins_edges && self.pieces.shifted(to, 0) != to;
            return if is_unreduced { Err(Interruption::Escape) } else { Ok(false) };
        }
        let movers = Movers { pieces: &[self.pieces.piece(body)], solids };
        Ok(self.pieces.cells_from(body, to).all(|cell| {
            self.tiles.tile(cell).is_some_and(|there| !there.tile.wall)
                && self.has_room(cell, movers)
        }))
    }

    pub fn jump(&mut self, body: BodyId, cell: DataWord, solids: Solids) -> Running<Ruling> {
        if !self.may_stand(body, cell, solids)? {
            return Ok(Ruling::Refused);
        }
        self.set_stance(body, Stance { cell, ..self.pieces.stances[body] });
        Ok(Ruling::Allowed)
    }

    pub fn face(&mut self, body: BodyId, dir: Dir) -> Running<()> {
        if dir.is_vertical() {
            return Err(Interruption::Escape);
        }
        self.set_stance(body, Stance { heading: Some(dir), ..self.pieces.stances[body] });
        Ok(())
    }
}
