//! Sliding tiles: many pieces, and a hashed seen set.

use fastrand::Rng;
use foldhash::HashSet;

use crate::grid::Grid;
use crate::{Guided, Workload, source};

/// How each tile's number is drawn. The gap is number zero.
const SYMBOLS: &[u8] = b".123456789abcdef";

pub struct Tiles {
    grid: Grid,
    start: State,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    /// The number on each cell, in four bits.
    bits: u64,
    /// The cell that has no tile.
    gap: usize,
}

impl State {
    fn new(numbers: &[usize]) -> Self {
        let mut bits = 0;
        for (cell, &number) in numbers.iter().enumerate() {
            bits |= (number as u64) << (4 * cell);
        }
        let gap = numbers.iter().position(|&number| number == 0).unwrap();
        Self { bits, gap }
    }

    fn solved(grid: Grid) -> Self {
        let numbers: Vec<usize> = (1..grid.area()).chain([0]).collect();
        Self::new(&numbers)
    }

    fn number(self, cell: usize) -> usize {
        (self.bits >> (4 * cell) & 15) as usize
    }

    fn successors(self, grid: Grid) -> impl Iterator<Item = State> {
        (0..4)
            .filter_map(move |dir| grid.neighbour(self.gap, dir))
            .map(move |from| {
                let tile = self.number(from) as u64;
                let bits = self.bits ^ tile << (4 * from) ^ tile << (4 * self.gap);
                State { bits, gap: from }
            })
    }

    /// A lower bound for the fifteen-puzzle: Manhattan distances, and linear conflicts, which add
    /// two moves for each tile that must leave its line to let others by.
    fn estimate(self) -> u64 {
        let mut moves = 0;
        // The lines are first the rows and then the columns. These are their strides in cells.
        for (across, along) in [(4, 1), (1, 4)] {
            for line in 0..4 {
                // How many tiles are in the line that is their goal's.
                let mut at_home = 0;
                // By a tile's goal along the line: the most tiles in order that end with it.
                let mut in_order = [0; 4];
                let cells = (0..4).map(|place| line * across + place * along);
                for goal in cells.filter_map(|cell| self.number(cell).checked_sub(1)) {
                    let goal_line = goal / across % 4;
                    let goal_place = goal / along % 4;
                    moves += goal_line.abs_diff(line);
                    if goal_line == line {
                        at_home += 1;
                        in_order[goal_place] =
                            1 + in_order[..goal_place].iter().max().unwrap_or(&0);
                    }
                }
                moves += 2 * (at_home - in_order.iter().max().unwrap_or(&0));
            }
        }
        moves as u64
    }
}

impl Tiles {
    pub fn two_rows() -> Self {
        Self { grid: Grid { rows: 2, cols: 5 }, start: State::new(&[9, 7, 5, 3, 1, 0, 8, 6, 4, 2]) }
    }

    /// A fifteen-puzzle after so many random moves, of which none undoes the one before.
    pub fn scrambled(rng: &mut Rng, moves: usize) -> Self {
        let grid = Grid::square(4);
        let mut before = State::solved(grid);
        let mut state = State::solved(grid);
        for _ in 0..moves {
            let onward: Vec<_> = state.successors(grid).filter(|&next| next != before).collect();
            before = state;
            state = rng.choice(onward).unwrap();
        }
        Self { grid, start: state }
    }

    fn text(&self) -> String {
        let cells: Vec<u8> = (0..self.grid.area())
            .map(|cell| SYMBOLS[self.start.number(cell)])
            .collect();
        source(include_str!("../../examples/sliding-tiles.maze"), &cells, self.grid.cols, "")
    }
}

impl Workload for Tiles {
    fn source(&self) -> String {
        self.text()
    }

    /// Breadth-first search, a layer at a time.
    fn by_hand(&self) -> Option<u64> {
        let goal = State::solved(self.grid);
        let mut seen = HashSet::from_iter([self.start.bits]);
        let mut layer = vec![self.start];
        let mut cost = 0;
        while !layer.contains(&goal) {
            layer = layer
                .into_iter()
                .flat_map(|state| state.successors(self.grid))
                .filter(|next| seen.insert(next.bits))
                .collect();
            if layer.is_empty() {
                return None;
            }
            cost += 1;
        }
        Some(cost)
    }

    fn by_pathfinding(&self) -> Option<u64> {
        let goal = State::solved(self.grid);
        let route = pathfinding::prelude::bfs(
            &self.start,
            |&state| state.successors(self.grid),
            |&state| state == goal,
        )?;
        Some(route.len() as u64 - 1)
    }
}

impl Guided for Tiles {
    fn source(&self) -> String {
        self.text()
    }

    fn by_a_star(&self) -> Option<u64> {
        let goal = State::solved(self.grid);
        let route = pathfinding::prelude::astar(
            &self.start,
            |&state| state.successors(self.grid).map(|next| (next, 1)),
            |state| state.estimate(),
            |&state| state == goal,
        );
        route.map(|(_, cost)| cost)
    }
}
