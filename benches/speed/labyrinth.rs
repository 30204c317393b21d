//! Rotating doors, from corner to corner of a square board.

use std::collections::VecDeque;

use crate::{Workload, neighbour, source};

pub struct Labyrinth {
    size: usize,
    symbols: Vec<u8>,
    /// A bit for each side, clockwise from north.
    doors: Vec<u8>,
}

impl Labyrinth {
    pub fn new(size: usize, symbols: Vec<u8>) -> Self {
        const BY_DOORS: &[u8; 16] = b"*^>?v|?L<?-D?RU+";
        let doors_of = |symbol| BY_DOORS.iter().position(|known| known == symbol).unwrap() as u8;
        Self { size, doors: symbols.iter().map(doors_of).collect(), symbols }
    }

    fn successors(&self, (cell, turns): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let has_door =
            move |cell: usize, dir: usize| self.doors[cell] >> ((dir + 4 - turns) % 4) & 1 == 1;
        let walk = move |dir| {
            let next = neighbour(cell, dir, (self.size, self.size))?;
            (has_door(cell, dir) && has_door(next, dir + 2)).then_some((next, turns))
        };
        (0..4).filter_map(walk).chain([(cell, (turns + 1) % 4)])
    }
}

impl Workload for Labyrinth {
    fn source(&self) -> String {
        source(
            include_str!("../../examples/theseus.maze"),
            &self.symbols,
            self.size,
            "start (1, 1); goal (rows, cols)",
        )
    }

    fn by_hand(&self) -> Option<u64> {
        let mut seen = vec![0u8; self.doors.len()];
        let mut queue = VecDeque::from([(0u32, 0u32)]);
        seen[0] = 1;
        while let Some((state, cost)) = queue.pop_front() {
            let cell = state as usize / 4;
            let turns = state as usize % 4;
            if cell == self.doors.len() - 1 {
                return Some(cost.into());
            }
            for (cell, turns) in self.successors((cell, turns)) {
                if seen[cell] & 1 << turns == 0 {
                    seen[cell] |= 1 << turns;
                    queue.push_back(((4 * cell + turns) as u32, cost + 1));
                }
            }
        }
        None
    }

    fn by_pathfinding(&self) -> Option<u64> {
        let is_goal = |&(cell, _): &(usize, usize)| cell == self.doors.len() - 1;
        let route = pathfinding::prelude::bfs(&(0, 0), |&state| self.successors(state), is_goal)?;
        Some(route.len() as u64 - 1)
    }
}
