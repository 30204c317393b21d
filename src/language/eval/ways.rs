//! Neighbours, rays and regions: where ways lead, whatever stands on them.

use foldhash::HashSet;

use super::fault::Fault;
use super::gates::Hurdles;
use super::inquiry::TileQuestion;
use super::local::Local;
use super::machine::Machine;
use super::stop::Stop;
use crate::base::diagnostic::Span;
use crate::language::model::{Cell, Dir, Expr, Scalar, State};

impl Machine<'_, '_> {
    /// Whether a way leads from a cell in one of the board's directions.
    fn has_way(&mut self, from: Cell, dir: Dir, state: &State) -> Result<bool, Stop> {
        if self.ask(from, state, TileQuestion::LetsWayLeave(dir)) != Some(true) {
            return Ok(false);
        }
        let to = self.level.board.topology.neighbour(from, dir);
        if self.ask(to, state, TileQuestion::LetsEnter(dir)) != Some(true) {
            return Ok(false);
        }
        let mut hurdles = Hurdles::default();
        if self.world.has_gates {
            self.note_crossing(&mut hurdles, from, dir, state);
        }
        Ok(self.first_shut(hurdles, state)?.is_none())
    }

    pub(super) fn around(&mut self, cell: Cell, state: &State) -> Result<Vec<Cell>, Stop> {
        let mut cells = Vec::new();
        for (dir, to) in self.level.board.topology.neighbours(cell) {
            if self.has_way(cell, dir, state)? {
                cells.push(to);
            }
        }
        Ok(cells)
    }

    pub(super) fn ray(
        &mut self,
        start: Cell,
        dir: Dir,
        span: Span,
        state: &State,
    ) -> Result<Vec<Cell>, Stop> {
        let topology = self.level.board.topology;
        if !topology.lattice.directions().has(dir) {
            return Err(Fault::DiagonalRay(dir).at(span));
        }
        let mut cells = Vec::new();
        let mut from = start;
        loop {
            let to = topology.neighbour(from, dir);
            if to == start || !self.has_way(from, dir, state)? {
                self.add_effort(cells.len());
                return Ok(cells);
            }
            cells.push(to);
            from = to;
        }
    }

    /// The cells of a region, in the order in which it grows. `span` is the region's own.
    pub(super) fn region(
        &mut self,
        seeds: &Expr,
        condition: &Expr,
        span: Span,
        state: &State,
    ) -> Result<Vec<Cell>, Stop> {
        let mut reached: Vec<Cell> = self.listed(seeds, state)?.iter().map(Scalar::cell).collect();
        let mut seen: HashSet<Cell> = reached.iter().copied().collect();
        let mut next = 0;
        while let Some(&from) = reached.get(next) {
            next += 1;
            for (dir, to) in self.level.board.topology.neighbours(from) {
                if seen.contains(&to) || !self.has_way(from, dir, state)? {
                    continue;
                }
                self.count_round(span)?;
                let outer = self.locals.len();
                self.locals.extend([from, to].map(Scalar::Cell).map(Local::Scalar));
                if self.holds(condition, state)? {
                    seen.insert(to);
                    reached.push(to);
                }
                self.locals.truncate(outer);
            }
        }
        self.add_effort(reached.len());
        Ok(reached)
    }
}
