//! Where pieces may go.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::inquiry::TileQuestion;
use super::leg::Leg;
use super::local::Local;
use super::machine::Machine;
use super::stop::{Stop, Why};
use crate::base::diagnostic::Span;
use crate::language::model::{BodyId, Cell, Dir, Owner, Pick, Place, State, TileSet};

/// The pieces that a step may push.
type PushableBodies = SmallVec<[BodyId; 16]>;

impl Machine<'_, '_> {
    /// Carries out the `step` statement at `span`. `pushed` are the pieces that it may push.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        body: BodyId,
        dir: Dir,
        pushed: &[BodyId],
        span: Span,
        state: &mut State,
    ) -> Result<(), Stop> {
        if !pushed.is_empty() {
            return self.push(body, dir, pushed, span, state);
        }
        let from = state.place(body);
        self.try_step(body, from, dir, state).map_err(|why| why.at(span))?;
        self.pass_gates(&[body], dir, span, state)?;
        self.relocate(body, self.after_step(from, dir), Some(dir), state);
        Ok(())
    }

    /// The pieces that the items of a `pushing` stand for.
    pub(super) fn pushable(
        &mut self,
        owners: &[Owner],
        picks: &[Pick],
        state: &State,
    ) -> Result<PushableBodies, Stop> {
        let mut pushable = PushableBodies::new();
        for &owner in owners {
            pushable.extend(self.level.owned_by(owner));
        }
        for Pick { domain, filter } in picks {
            for member in self.domain(domain, state)?.iter() {
                self.locals.push(Local::Scalar(member));
                if self.passes(filter.as_ref(), state)? {
                    pushable.push(member.piece());
                }
                self.locals.pop();
            }
        }
        Ok(pushable)
    }

    /// Where a step from a place ends.
    #[inline(always)]
    pub(super) fn after_step(&self, from: Place, dir: Dir) -> Place {
        // A step up or down keeps the heading.
        let heading = if dir.is_vertical() { from.heading } else { Some(dir) };
        let topology = &self.level.board.topology;
        Place { cell: topology.shifted_nearby(from.cell, topology.lattice.offset(dir)), heading }
    }

    /// Checks that a piece may step from a place, if no gate is shut.
    #[inline(always)]
    pub(super) fn try_step(
        &mut self,
        body: BodyId,
        from: Place,
        dir: Dir,
        state: &State,
    ) -> Result<(), Why> {
        self.try_step_with(&[body], body, from, dir, state)
    }

    /// As `try_step`, while some pieces, this one among them, all step at once.
    #[inline(always)]
    fn try_step_with(
        &mut self,
        moving: &[BodyId],
        body: BodyId,
        from: Place,
        dir: Dir,
        state: &State,
    ) -> Result<(), Why> {
        let topology = &self.level.board.topology;
        for &offset in &self.level.bodies[body].shape {
            let cell = topology.shifted_nearby(from.cell, offset);
            let to = topology.shifted_nearby(cell, topology.lattice.offset(dir));
            let lets_leave = self.ask(cell, state, TileQuestion::LetsLeave(from.heading, dir));
            if lets_leave != Some(true) {
                return Err(self.why_shut(cell, dir, from.heading, state));
            }
            let lets_enter = self.ask(to, state, TileQuestion::LetsEnter(dir));
            if lets_enter != Some(true) {
                return Err(self.why_shut(to, topology.lattice.opposite(dir), None, state));
            }
            if !self.is_together {
                self.try_sharing(moving, to, state)?;
            }
        }
        Ok(())
    }

    /// Steps a piece, with all of `pushed` that are in its way or in theirs.
    fn push(
        &mut self,
        body: BodyId,
        dir: Dir,
        pushed: &[BodyId],
        span: Span,
        state: &mut State,
    ) -> Result<(), Stop> {
        let level = self.level;
        let mut moving = vec![body];
        let mut next = 0;
        while let Some(&pusher) = moving.get(next) {
            next += 1;
            let ahead = level.board.topology.neighbour(state.cell(pusher), dir);
            for cell in level.cells_of(pusher, ahead) {
                for &other in pushed {
                    if self.world.covers(state, other, cell) && !moving.contains(&other) {
                        moving.push(other);
                    }
                }
            }
        }
        // All must be able to go before any does.
        for &body in &moving {
            self.try_step_with(&moving, body, state.place(body), dir, state)
                .map_err(|why| why.at(span))?;
        }
        self.pass_gates(&moving, dir, span, state)?;
        for body in moving {
            self.relocate(body, self.after_step(state.place(body), dir), Some(dir), state);
        }
        Ok(())
    }

    /// Carries out a step or a jump that is legal.
    #[inline(always)]
    pub(super) fn relocate(
        &mut self,
        body: BodyId,
        to: Place,
        step: Option<Dir>,
        state: &mut State,
    ) {
        if let Some(trail) = &mut self.trail {
            trail.push(Leg { body, from: state.cell(body), to: to.cell, step, is_reaction: false });
        }
        state.put(body, to);
    }

    /// Checks that a piece may stand with its first cell on `to`, for the statement at `span`.
    pub(super) fn try_jump(
        &mut self,
        body: BodyId,
        to: Cell,
        span: Span,
        state: &State,
    ) -> Result<(), Stop> {
        for cell in self.level.cells_of(body, to) {
            let room = match self.ask(cell, state, TileQuestion::IsIn(TileSet::Walls)) {
                None => Err(Why::OffBoard(cell)),
                Some(true) => Err(Why::Wall(cell)),
                Some(false) if self.is_together => Ok(()),
                Some(false) => self.try_sharing(&[body], cell, state),
            };
            room.map_err(|why| why.at(span))?;
        }
        self.enter_gates(body, to, span, state)
    }

    /// Whether a piece could step from a place, in one of the board's directions.
    #[inline(always)]
    pub(super) fn may_step(
        &mut self,
        body: BodyId,
        from: Place,
        dir: Dir,
        state: &State,
    ) -> Result<bool, Stop> {
        if self.try_step(body, from, dir, state).is_err() {
            return Ok(false);
        }
        Ok(!self.world.has_gates
            || self.gate_before_step([(body, from.cell)], dir, state)?.is_none())
    }

    /// The cells that a piece can step to, and on from there, in breadth-first order.
    pub(super) fn reach(&mut self, body: BodyId, state: &State) -> Result<Vec<Cell>, Stop> {
        let mut reached = vec![state.cell(body)];
        let mut seen: HashSet<Cell> = reached.iter().copied().collect();
        // A gate with an error makes no difference if there is another way to the cell behind it.
        let mut doubts = Vec::new();
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            next += 1;
            let from = Place { cell, heading: None };
            for (dir, to) in self.level.board.topology.neighbours(cell) {
                if seen.contains(&to) {
                    continue;
                }
                match self.may_step(body, from, dir, state) {
                    Ok(true) => {
                        seen.insert(to);
                        reached.push(to);
                    }
                    Ok(false) => {}
                    Err(stop) => doubts.push((to, stop)),
                }
            }
        }
        match doubts.into_iter().find(|(behind, _)| !seen.contains(behind)) {
            Some((_, stop)) => Err(stop),
            None => Ok(reached),
        }
    }

    /// The steps by which `reach` first comes to a cell, if it does.
    pub fn walk(&mut self, body: BodyId, to: Cell, state: &State) -> Option<Vec<Leg>> {
        let start = state.find(body)?.cell;
        let topology = self.level.board.topology;
        let mut arrivals: HashMap<Cell, Leg> = HashMap::default();
        for from in self.reach(body, state).ok()? {
            let place = Place { cell: from, heading: None };
            for (dir, to) in topology.neighbours(from) {
                if to != start && self.may_step(body, place, dir, state) == Ok(true) {
                    let leg = Leg { body, from, to, step: Some(dir), is_reaction: false };
                    arrivals.entry(to).or_insert(leg);
                }
            }
        }
        // Nothing arrives at the start, so the way back ends there.
        let mut legs = vec![*arrivals.get(&to)?];
        while let Some(&earlier) = arrivals.get(&legs[legs.len() - 1].from) {
            legs.push(earlier);
        }
        legs.reverse();
        Some(legs)
    }

    /// Checks that no solid piece is on a cell, other than those that are moving.
    #[inline(always)]
    pub(super) fn try_sharing(
        &self,
        moving: &[BodyId],
        cell: Cell,
        state: &State,
    ) -> Result<(), Why> {
        for &other in &self.world.solids {
            if self.world.covers(state, other, cell) && !moving.contains(&other) {
                return Err(Why::Blocked(cell, other));
            }
        }
        Ok(())
    }

    /// Why a piece with this heading may not cross a side of a cell.
    #[inline]
    fn why_shut(&self, cell: Cell, side: Dir, heading: Option<Dir>, state: &State) -> Why {
        let Some(here) = self.world.tile(state, cell) else { return Why::OffBoard(cell) };
        match heading {
            _ if here.tile.wall => Why::Wall(cell),
            _ if here.tile.thin_walls.has(side) => Why::ThinWall(cell, side),
            Some(heading) if here.is_open(side) => Why::Turn(cell, heading, side),
            _ => Why::NoDoor(cell, side),
        }
    }
}
