//! Where pieces may go.

use foldhash::{HashMap, HashSet};

use super::machine::{Leg, Machine};
use super::stop::Why;
use crate::language::model::{BodyId, Cell, Dir, Owner, Place, State};

impl Machine<'_, '_> {
    /// Where a piece would be after a step from a place, if it may go.
    #[inline(always)]
    pub(super) fn try_step(
        &mut self,
        body: BodyId,
        from: Place,
        dir: Dir,
        state: &State,
    ) -> Result<Place, Why> {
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
    ) -> Result<Place, Why> {
        let topology = &self.level.board.topology;
        for cell in self.level.cells_of(body, from.cell) {
            let to = topology.neighbour(cell, dir);
            let lets_leave = self.look(
                cell,
                state,
                #[inline(always)]
                |here| here.lets_leave(from.heading, dir),
            );
            if lets_leave != Some(true) {
                return Err(self.why_shut(cell, dir, from.heading, state));
            }
            if self.look(to, state, |there| there.lets_enter(dir)) != Some(true) {
                return Err(self.why_shut(to, topology.lattice.opposite(dir), None, state));
            }
            self.try_sharing(moving, to, state)?;
        }
        let heading = if dir.is_vertical() { state.place(body).heading } else { Some(dir) };
        Ok(Place { cell: topology.neighbour(from.cell, dir), heading })
    }

    /// Steps a piece, with all of `pushed` that are in its way or in theirs.
    pub(super) fn push(
        &mut self,
        body: BodyId,
        dir: Dir,
        pushed: &[Owner],
        state: &mut State,
    ) -> Result<(), Why> {
        let level = self.level;
        let mut moving = vec![body];
        let mut next = 0;
        while let Some(&pusher) = moving.get(next) {
            next += 1;
            for cell in
                level.cells_of(pusher, level.board.topology.neighbour(state.cell(pusher), dir))
            {
                for other in pushed.iter().flat_map(|&owner| level.owned_by(owner)) {
                    if self.world.covers(state, other, cell) && !moving.contains(&other) {
                        moving.push(other);
                    }
                }
            }
        }
        let step =
            |&body: &BodyId| self.try_step_with(&moving, body, state.place(body), dir, state);
        let places = moving.iter().map(step).collect::<Result<Vec<_>, _>>()?;
        for (&body, to) in moving.iter().zip(places) {
            self.relocate(body, to, Some(dir), state);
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

    pub(super) fn try_jump(&mut self, body: BodyId, to: Cell, state: &State) -> Result<(), Why> {
        for cell in self.level.cells_of(body, to) {
            match self.look(cell, state, |there| there.tile.wall) {
                None => return Err(Why::OffBoard(cell)),
                Some(true) => return Err(Why::Wall(cell)),
                Some(false) => self.try_sharing(&[body], cell, state)?,
            }
        }
        Ok(())
    }

    pub(super) fn reach(&mut self, body: BodyId, state: &State) -> Vec<Cell> {
        let mut reached = vec![state.cell(body)];
        let mut seen: HashSet<Cell> = reached.iter().copied().collect();
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            next += 1;
            let from = Place { cell, heading: None };
            for (dir, to) in self.level.board.topology.neighbours(cell) {
                if !seen.contains(&to) && self.try_step(body, from, dir, state).is_ok() {
                    seen.insert(to);
                    reached.push(to);
                }
            }
        }
        reached
    }

    /// The steps by which `reach` first comes to a cell, if it does.
    pub fn walk(&mut self, body: BodyId, to: Cell, state: &State) -> Option<Vec<Leg>> {
        let start = state.find(body)?.cell;
        let topology = self.level.board.topology;
        let mut arrivals: HashMap<Cell, Leg> = HashMap::default();
        for from in self.reach(body, state) {
            for (dir, to) in topology.neighbours(from).filter(|&(_, to)| to != start) {
                if self
                    .try_step(body, Place { cell: from, heading: None }, dir, state)
                    .is_ok()
                {
                    arrivals.entry(to).or_insert(Leg {
                        body,
                        from,
                        to,
                        step: Some(dir),
                        is_reaction: false,
                    });
                }
            }
        }
        let back = std::iter::successors(Some(*arrivals.get(&to)?), |leg| {
            arrivals.get(&leg.from).copied()
        });
        Some(back.collect::<Vec<_>>().into_iter().rev().collect())
    }

    #[inline(always)]
    fn try_sharing(&self, moving: &[BodyId], cell: Cell, state: &State) -> Result<(), Why> {
        for &other in &self.world.solids {
            if self.world.covers(state, other, cell) && !moving.contains(&other) {
                return Err(Why::Blocked(cell, other));
            }
        }
        Ok(())
    }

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
