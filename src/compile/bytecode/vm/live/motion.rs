//! Where pieces may go.

use std::slice;

use super::pieces::Stance;
use super::state::LiveState;
use crate::compile::bytecode::vm::lists::WordList;
use crate::compile::bytecode::vm::outcome::{Interruption, Ruling, Running};
use crate::compile::bytecode::word::{self, DataWord};
use crate::language::model::{BodyId, Dir, Owner};

impl LiveState<'_> {
    #[inline]
    fn is_direction(&self, dir: Dir) -> bool {
        self.world.level.board.lattice().directions().has(dir)
    }

    #[inline(always)]
    fn neighbour(&self, cell: DataWord, dir: Dir) -> DataWord {
        let offset = self.world.level.board.lattice().offset(dir);
        self.pieces.shifted(cell, word::shift_by(offset))
    }

    /// Whether no solid piece is on a cell, other than those that are moving.
    #[inline(always)]
    fn has_room(&self, cell: DataWord, moving: &[BodyId]) -> bool {
        !self
            .pieces
            .on(cell)
            .any(|part| part.is_solid && !moving.contains(&(part.body as BodyId)))
    }

    /// Whether a piece may step on from a stance, while some pieces, it among them, all step at once.
    #[inline(always)]
    fn may_step(&self, body: BodyId, from: Stance, dir: Dir, moving: &[BodyId]) -> bool {
        self.pieces.parts_of(body).iter().all(|part| {
            let cell = self.pieces.shifted(from.cell, part.shift);
            let to = self.neighbour(cell, dir);
            self.tiles.tile(to).is_some_and(|there| there.lets_enter(dir))
                && self
                    .tiles
                    .tile(cell)
                    .is_some_and(|here| here.lets_leave(from.heading, dir))
                && self.has_room(to, moving)
        })
    }

    pub fn can_step(&self, body: BodyId, dir: Dir) -> bool {
        self.is_direction(dir) && self.may_step(body, self.pieces.stances[body], dir, &[body])
    }

    pub fn step(&mut self, body: BodyId, dir: Dir) -> Running<Ruling> {
        self.step_together(&[body], dir)
    }

    /// Steps a piece, with all of `pushed` that are in its way or in theirs.
    pub fn push(&mut self, body: BodyId, dir: Dir, pushed: &[Owner]) -> Running<Ruling> {
        let bodies = &self.world.level.bodies;
        let is_pushed = |other: BodyId| {
            pushed.iter().any(|&owner| match owner {
                Owner::Single(single) => single == other,
                Owner::Group(group) => bodies[other].group == Some(group),
            })
        };
        let mut moving = std::mem::take(&mut self.spare_bodies);
        moving.clear();
        moving.push(body);
        let mut next = 0;
        while let Some(&pusher) = moving.get(next) {
            next += 1;
            for part in self.pieces.parts_of(pusher) {
                for ahead in self.pieces.on(self.neighbour(part.cell, dir)) {
                    let other = ahead.body as BodyId;
                    if is_pushed(other) && !moving.contains(&other) {
                        moving.push(other);
                    }
                }
            }
        }
        let ruling = self.step_together(&moving, dir);
        self.spare_bodies = moving;
        ruling
    }

    #[inline(always)]
    fn step_together(&mut self, moving: &[BodyId], dir: Dir) -> Running<Ruling> {
        if !self.is_direction(dir) {
            return Err(Interruption::Escape);
        }
        // All must be able to go before any does.
        if !moving
            .iter()
            .all(|&body| self.may_step(body, self.pieces.stances[body], dir, moving))
        {
            return Ok(Ruling::Refused);
        }
        for &body in moving {
            let from = self.pieces.stances[body];
            // A step up or down keeps the heading.
            let heading = if dir.is_vertical() { from.heading } else { Some(dir) };
            self.set_stance(body, Stance { cell: self.neighbour(from.cell, dir), heading, ..from });
        }
        Ok(Ruling::Allowed)
    }

    /// Whether a piece may stand with its first cell on `to`.
    pub(super) fn may_stand(&self, body: BodyId, to: DataWord) -> Running<bool> {
        if self.tiles.index(to).is_none() {
            // Where edges are joined, such a cell may stand for one that is on the board.
            let joins_edges = self.world.level.board.topology.wrap.joins_edges();
            let is_unreduced = joins_edges && self.pieces.shifted(to, 0) != to;
            return if is_unreduced { Err(Interruption::Escape) } else { Ok(false) };
        }
        Ok(self.pieces.parts_of(body).iter().all(|part| {
            let cell = self.pieces.shifted(to, part.shift);
            self.tiles.tile(cell).is_some_and(|there| !there.tile.wall)
                && self.has_room(cell, slice::from_ref(&body))
        }))
    }

    pub fn jump(&mut self, body: BodyId, cell: DataWord) -> Running<Ruling> {
        if !self.may_stand(body, cell)? {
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

    /// Lists the cells that a piece can step to, and on from there, in no fixed order.
    pub fn list_reach(&mut self, body: BodyId, reached: &mut WordList) {
        let topology = self.world.level.board.topology;
        let mut is_reached = std::mem::take(&mut self.is_reached);
        is_reached.resize(topology.area(), false);
        let start = self.pieces.stances[body].cell;
        reached.assign(&[start]);
        let index_of = |cell| {
            self.tiles
                .index(cell)
                .expect("a piece gets only to cells of the board")
        };
        is_reached[index_of(start)] = true;

        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            next += 1;
            let from = Stance { cell, heading: None, generation: 0 };
            for dir in topology.lattice.directions().iter() {
                let to = self.neighbour(cell, dir);
                if let Some(index) = self.tiles.index(to)
                    && !is_reached[index]
                    && self.may_step(body, from, dir, &[body])
                {
                    is_reached[index] = true;
                    reached.push(to);
                }
            }
        }
        for &cell in reached.iter() {
            is_reached[index_of(cell)] = false;
        }
        self.is_reached = is_reached;
    }
}
