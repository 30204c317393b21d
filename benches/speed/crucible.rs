//! Moves of different costs: pay for each cell entered, and go at most three cells straight.

use crate::{Workload, boards, neighbour, source};

pub struct City {
    size: usize,
    digits: Vec<u8>,
}

/// The cell, the heading, and the length of the straight run.
type State = (usize, usize, usize);
const START: State = (0, 1, 0);

impl City {
    pub fn random(size: usize) -> Self {
        Self { size, digits: boards::random(size, b"123456789") }
    }

    fn successors(&self, (cell, heading, run): State) -> impl Iterator<Item = (State, usize)> {
        [(0, run + 1), (1, 1), (3, 1)]
            .into_iter()
            .filter(|&(_, run)| run <= 3)
            .filter_map(move |(turn, run)| {
                let dir = (heading + turn) % 4;
                let next = neighbour(cell, dir, (self.size, self.size))?;
                Some(((next, dir, run), usize::from(self.digits[next] - b'0')))
            })
    }

    fn is_goal(&self, (cell, ..): State) -> bool {
        cell == self.digits.len() - 1
    }
}

impl Workload for City {
    fn source(&self) -> String {
        source(include_str!("../../examples/crucible.maze"), &self.digits, self.size, "")
    }

    /// Dial's algorithm: a ring of buckets, one for each cost that a move can add.
    fn by_hand(&self) -> Option<u64> {
        const RING: usize = 10;
        let index = |(cell, heading, run): State| 16 * cell + 4 * heading + run;
        let mut least = vec![u32::MAX; 16 * self.digits.len()];
        let mut buckets: [Vec<u32>; RING] = Default::default();
        buckets[0].push(index(START) as u32);
        least[index(START)] = 0;
        let mut cost = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(at) = buckets[cost % RING].pop().map(|at| at as usize) {
                let state = (at / 16, at / 4 % 4, at % 4);
                if (least[at] as usize) < cost {
                    continue;
                } else if self.is_goal(state) {
                    return Some(cost as u64);
                }
                for (next, price) in self.successors(state) {
                    if cost + price < least[index(next)] as usize {
                        least[index(next)] = (cost + price) as u32;
                        buckets[(cost + price) % RING].push(index(next) as u32);
                    }
                }
            }
            cost += 1;
        }
        None
    }

    fn by_pathfinding(&self) -> Option<u64> {
        let found = pathfinding::prelude::dijkstra(
            &START,
            |&state| self.successors(state),
            |&state| self.is_goal(state),
        );
        found.map(|(_, cost)| cost as u64)
    }
}
