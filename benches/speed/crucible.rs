//! Moves of different costs: pay for each cell entered, and go at most three cells straight.

use crate::grid::{EAST, Grid};
use crate::{Workload, boards, source};

const LONGEST_RUN: usize = 3;

/// A square board, to cross from the first cell to the last.
pub struct City {
    size: usize,
    /// The cost of entering each cell, in ASCII.
    digits: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    cell: usize,
    heading: usize,
    /// How many cells the crucible has gone straight.
    run: usize,
}

impl State {
    const START: State = State { cell: 0, heading: EAST, run: 0 };
    /// Four headings, and four lengths of run.
    const PER_CELL: usize = 16;

    fn index(self) -> usize {
        Self::PER_CELL * self.cell + 4 * self.heading + self.run
    }

    fn from_index(index: usize) -> Self {
        Self { cell: index / Self::PER_CELL, heading: index / 4 % 4, run: index % 4 }
    }
}

impl City {
    pub fn random(size: usize) -> Self {
        Self { size, digits: boards::random(size, b"123456789") }
    }

    /// The states after going straight on, right or left, each with its cost.
    fn successors(&self, state: State) -> impl Iterator<Item = (State, usize)> {
        [(0, state.run + 1), (1, 1), (3, 1)]
            .into_iter()
            .filter(|&(_, run)| run <= LONGEST_RUN)
            .filter_map(move |(turn, run)| {
                let heading = (state.heading + turn) % 4;
                let cell = Grid::square(self.size).neighbour(state.cell, heading)?;
                Some((State { cell, heading, run }, usize::from(self.digits[cell] - b'0')))
            })
    }

    fn is_goal(&self, state: State) -> bool {
        state.cell == self.digits.len() - 1
    }
}

impl Workload for City {
    fn source(&self) -> String {
        source(include_str!("../../examples/crucible.maze"), &self.digits, self.size, "")
    }

    /// Dial's algorithm: a ring of buckets, one for each cost that a move can add.
    fn by_hand(&self) -> Option<u64> {
        const RING: usize = 10;
        let mut least = vec![u32::MAX; State::PER_CELL * self.digits.len()];
        let mut buckets: [Vec<u32>; RING] = Default::default();
        buckets[0].push(State::START.index() as u32);
        least[State::START.index()] = 0;
        let mut cost = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(index) = buckets[cost % RING].pop() {
                let index = index as usize;
                // A cheaper way has been found since this entry was made.
                if (least[index] as usize) < cost {
                    continue;
                }
                let state = State::from_index(index);
                if self.is_goal(state) {
                    return Some(cost as u64);
                }
                for (next, price) in self.successors(state) {
                    if cost + price < least[next.index()] as usize {
                        least[next.index()] = (cost + price) as u32;
                        buckets[(cost + price) % RING].push(next.index() as u32);
                    }
                }
            }
            cost += 1;
        }
        None
    }

    fn by_pathfinding(&self) -> Option<u64> {
        let found = pathfinding::prelude::dijkstra(
            &State::START,
            |&state| self.successors(state),
            |&state| self.is_goal(state),
        );
        found.map(|(_, cost)| cost as u64)
    }
}
