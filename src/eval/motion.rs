//! Where pieces may go.

use foldhash::HashSet;

use super::machine::Machine;
use super::stop::Why;
use crate::model::{BodyId, Cell, Dir, Place, State, Tile};

impl Machine<'_, '_> {
    /// Whether a piece could step from a place. With no heading, turn lists do not bind it.
    #[inline(always)]
    pub(super) fn try_step(
        &mut self,
        body: BodyId,
        from: Place,
        dir: Dir,
        state: &State,
    ) -> Result<(), Why> {
        let may_leave = |tile: &Tile, quarters| {
            tile.is_open(dir, quarters)
                && from
                    .heading
                    .is_none_or(|heading| tile.turns.rotated(quarters).exits(heading).has(dir))
        };
        let may_enter = |tile: &Tile, quarters| tile.is_open(dir.opposite(), quarters);
        for cell in self.level.bodies[body].cells(from.cell) {
            let to = cell + dir.offset();
            if self.look(cell, state, may_leave) != Some(true) {
                return Err(self.why_shut(cell, dir, from.heading, state));
            }
            if self.look(to, state, may_enter) != Some(true) {
                return Err(self.why_shut(to, dir.opposite(), None, state));
            }
            self.try_sharing(body, to, state)?;
        }
        Ok(())
    }

    pub(super) fn try_jump(&mut self, body: BodyId, to: Cell, state: &State) -> Result<(), Why> {
        for cell in self.level.bodies[body].cells(to) {
            match self.look(cell, state, |tile, _| tile.wall) {
                None => return Err(Why::OffBoard(cell)),
                Some(true) => return Err(Why::Wall(cell)),
                Some(false) => self.try_sharing(body, cell, state)?,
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
            for dir in Dir::SIDES {
                let (from, to) = (Place { cell, heading: None }, cell + dir.offset());
                if !seen.contains(&to) && self.try_step(body, from, dir, state).is_ok() {
                    seen.insert(to);
                    reached.push(to);
                }
            }
        }
        reached
    }

    #[inline]
    fn try_sharing(&self, body: BodyId, cell: Cell, state: &State) -> Result<(), Why> {
        let blocks = |&&other: &&BodyId| other != body && self.world.covers(state, other, cell);
        self.world
            .solids
            .iter()
            .find(blocks)
            .map_or(Ok(()), |&other| Err(Why::Blocked(cell, other)))
    }

    #[inline]
    fn why_shut(&self, cell: Cell, side: Dir, heading: Option<Dir>, state: &State) -> Why {
        let Some(index) = self.level.board.index(cell) else { return Why::OffBoard(cell) };
        let tile = self.level.board.tile_at(index);
        match heading {
            _ if tile.wall => Why::Wall(cell),
            _ if tile.thin_walls.has(side) => Why::ThinWall(cell, side),
            Some(heading) if tile.is_open(side, self.world.quarters(state, index)) => {
                Why::Turn(cell, heading, side)
            }
            _ => Why::NoDoor(cell, side),
        }
    }
}
