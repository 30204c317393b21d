//! Rotating doors, from corner to corner of a square board.

use std::collections::VecDeque;

use crate::grid::Grid;
use crate::{Workload, source};

pub struct Labyrinth {
    size: usize,
    symbols: Vec<u8>,
    /// A bit for each side, clockwise from north.
    doors: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    cell: usize,
    /// By how many quarters every tile has turned clockwise.
    turns: usize,
}

impl Labyrinth {
    pub fn new(size: usize, symbols: Vec<u8>) -> Self {
        // A symbol's place in this text is its set of doors.
        const BY_DOORS: &[u8; 16] = b"*^>?v|?L<?-D?RU+";
        let doors_of = |symbol| BY_DOORS.iter().position(|known| known == symbol).unwrap() as u8;
        Self { size, doors: symbols.iter().map(doors_of).collect(), symbols }
    }

    /// The states after each step that the doors allow, and after a press of the button.
    fn successors(&self, state: State) -> impl Iterator<Item = State> {
        let State { cell, turns } = state;
        let has_door =
            move |cell: usize, dir: usize| self.doors[cell] >> ((dir + 4 - turns) % 4) & 1 == 1;
        let walk = move |dir| {
            let next = Grid::square(self.size).neighbour(cell, dir)?;
            (has_door(cell, dir) && has_door(next, dir + 2)).then_some(State { cell: next, turns })
        };
        let pressed = State { cell, turns: (turns + 1) % 4 };
        (0..4).filter_map(walk).chain([pressed])
    }

    fn is_goal(&self, state: State) -> bool {
        state.cell == self.doors.len() - 1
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

    /// Breadth-first search, with each state packed into 32 bits.
    fn by_hand(&self) -> Option<u64> {
        // For each cell, a bit for each number of turns.
        let mut seen = vec![0u8; self.doors.len()];
        let mut queue = VecDeque::from([(0u32, 0u32)]);
        seen[0] = 1;
        while let Some((packed, cost)) = queue.pop_front() {
            let state = State { cell: packed as usize / 4, turns: packed as usize % 4 };
            if self.is_goal(state) {
                return Some(cost.into());
            }
            for State { cell, turns } in self.successors(state) {
                if seen[cell] & 1 << turns == 0 {
                    seen[cell] |= 1 << turns;
                    queue.push_back(((4 * cell + turns) as u32, cost + 1));
                }
            }
        }
        None
    }

    fn by_pathfinding(&self) -> Option<u64> {
        let start = State { cell: 0, turns: 0 };
        let route = pathfinding::prelude::bfs(
            &start,
            |&state| self.successors(state),
            |&state| self.is_goal(state),
        )?;
        Some(route.len() as u64 - 1)
    }
}
