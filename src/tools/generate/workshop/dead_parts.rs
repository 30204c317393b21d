//! Finds what no play can reach: sealed pockets of the board, and arrows that are never followed.

use foldhash::HashSet;

use super::named_cells::start_cells;
use super::parts::VariedParts;
use crate::base::limits::{Limit, Limits};
use crate::compile::compact_world;
use crate::language::check::Design;
use crate::language::eval::{Leg, Machine};
use crate::language::model::{Dir, Level, State, StmtKind, TurnList, Use};
use crate::tools::generate::variety::has_statement;

/// Where the pieces of a level can go. Both lists are by the cell's index.
struct Traffic {
    is_visited: Vec<bool>,
    /// The turns by which some piece leaves each cell.
    turns: Vec<TurnList>,
}

impl VariedParts {
    /// Fills sealed pockets with walls, and clears unused arrows. `level` was built from the design.
    pub fn clear_dead_parts(
        &self,
        design: &mut Design,
        level: &Level,
        limits: &Limits,
    ) -> Result<(), Limit> {
        let mut pockets = self.pockets(design, level, &start_cells(level));
        let has_jumps = has_statement(level, &|kind| {
            matches!(kind, StmtKind::Jump { .. } | StmtKind::Add { .. })
        });
        // Where tiles turn or move, an arrow is followed in other ways and places than it is drawn.
        let clears_arrows = !self.arrows.is_empty()
            && !level.rules.assigns_symbols
            && !has_statement(level, &|kind| matches!(kind, StmtKind::Rotate { .. }));
        if clears_arrows || has_jumps && !pockets.is_empty() {
            let traffic = Traffic::of(level, limits)?;
            pockets = self.pockets(design, level, &traffic.is_visited);
            if clears_arrows {
                for (sign, used) in design.signs.iter_mut().zip(traffic.turns) {
                    *sign = sign.intersection(used);
                }
            }
        }
        if let Some(&wall) = self.tiles.walls.first() {
            for cell in pockets {
                self.layout.set_ground(design, cell, wall);
            }
        }
        Ok(())
    }

    /// The cells of bare floor that no steps connect with a `visited` cell, and that may become walls.
    fn pockets(&self, design: &Design, level: &Level, visited: &[bool]) -> Vec<usize> {
        let tiles = &self.tiles;
        if tiles.walls.is_empty() || level.bodies.is_empty() {
            return Vec::new();
        }
        let topology = level.board.topology;
        let mut is_live = visited.to_vec();
        let mut pending: Vec<usize> = (0..visited.len()).filter(|&cell| visited[cell]).collect();
        while let Some(cell) = pending.pop() {
            for (side, beyond) in topology.neighbours(topology.cell(cell)) {
                let Some(other) = level.board.index(beyond) else { continue };
                let tile = level.board.tile_at(other);
                // A move that assigns symbols may open a wall, though hardly one that is nothing else.
                let may_open = level.rules.assigns_symbols
                    && !tiles.walls.contains(&design.drawing.map.get(other));
                let is_fenced = level.board.tile_at(cell).thin_walls.has(side);
                if !is_live[other] && !is_fenced && (!tile.wall || may_open) {
                    is_live[other] = true;
                    pending.push(other);
                }
            }
        }
        let is_pocket = |&cell: &usize| {
            let symbol = design.drawing.map.get(cell);
            !is_live[cell] && tiles.painted.contains(&symbol) && !self.layout.is_solid[symbol]
        };
        tiles.cells.iter().copied().filter(is_pocket).collect()
    }
}

impl Traffic {
    /// Makes every move in every state that play can reach before it is won.
    fn of(level: &Level, limits: &Limits) -> Result<Self, Limit> {
        let topology = level.board.topology;
        let world = compact_world(level);
        let mut machine = Machine::within(&world, limits);
        let mut traffic =
            Self { is_visited: start_cells(level), turns: vec![TurnList::NONE; topology.area()] };
        let mut pending = vec![world.start()];
        let mut seen = HashSet::from_iter(pending.clone());
        while let Some(state) = pending.pop() {
            limits.look()?;
            if limits.states.is_some_and(|most| seen.len() as u64 > most) {
                return Err(Limit::States);
            }
            if machine.is_goal(&state).unwrap_or(true) {
                continue;
            }
            for attempt in machine.attempts(&state).with_legs() {
                let Some(next) = attempt.next() else { continue };
                traffic.note(level, &state, &attempt.legs);
                if seen.insert(next.clone()) {
                    pending.push(next.clone());
                }
            }
        }
        Ok(traffic)
    }

    /// Notes the way that each piece takes in one move from a state.
    fn note(&mut self, level: &Level, from: &State, legs: &[Leg]) {
        let topology = level.board.topology;
        let mut headings: Vec<Option<Dir>> =
            (0..level.bodies.len()).map(|body| from.find(body)?.heading).collect();
        for leg in legs {
            for index in level
                .cells_of(leg.body, leg.to)
                .filter_map(|cell| topology.index(cell))
            {
                self.is_visited[index] = true;
            }
            // No turn list binds the step of `leaving`, or one between floors.
            let Some(dir) = leg.step.filter(|dir| !dir.is_vertical()) else { continue };
            let arrival = headings[leg.body].replace(dir).filter(|_| !from.leaving);
            let may_have_turned = level.use_of(leg.body, Use::Face).is_some();
            let used = match arrival {
                _ if may_have_turned => topology.lattice.every_turn(),
                Some(_) => topology.lattice.demand(arrival, dir),
                None => TurnList::NONE,
            };
            for index in level
                .cells_of(leg.body, leg.from)
                .filter_map(|cell| topology.index(cell))
            {
                self.turns[index] = self.turns[index].union(used);
            }
        }
    }
}
