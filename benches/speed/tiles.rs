//! Sliding tiles: many pieces, and a hashed seen set.

use fastrand::Rng;
use foldhash::HashSet;

use crate::{Guided, Workload, neighbour, source};

const SYMBOLS: &[u8] = b".123456789abcdef";

pub struct Tiles {
    size: (usize, usize),
    start: State,
}

/// Four bits a cell, and where the gap is.
type State = (u64, usize);

fn packed(numbers: &[usize]) -> State {
    let bits = numbers
        .iter()
        .rev()
        .fold(0, |bits, &number| bits << 4 | number as u64);
    (bits, numbers.iter().position(|&number| number == 0).unwrap())
}

fn number(bits: u64, cell: usize) -> usize {
    (bits >> (4 * cell) & 15) as usize
}

fn solved((rows, cols): (usize, usize)) -> State {
    packed(&(1..rows * cols).chain([0]).collect::<Vec<_>>())
}

fn successors((bits, gap): State, size: (usize, usize)) -> impl Iterator<Item = State> {
    (0..4)
        .filter_map(move |dir| neighbour(gap, dir, size))
        .map(move |from| {
            let tile = number(bits, from) as u64;
            (bits ^ tile << (4 * from) ^ tile << (4 * gap), from)
        })
}

/// Manhattan distances, and two moves for each tile that must leave its line to let others by.
fn estimate(bits: u64) -> u64 {
    let mut moves = 0;
    for (across, along) in [(4, 1), (1, 4)] {
        for line in 0..4 {
            // By a tile's goal along the line: the most tiles in order that end with it.
            let mut at_home = 0;
            let mut in_order = [0; 4];
            let cells = (0..4).map(|place| line * across + place * along);
            for goal in cells.filter_map(|cell| number(bits, cell).checked_sub(1)) {
                let goal_line = goal / across % 4;
                let goal_place = goal / along % 4;
                moves += goal_line.abs_diff(line);
                if goal_line == line {
                    at_home += 1;
                    in_order[goal_place] = 1 + in_order[..goal_place].iter().max().unwrap_or(&0);
                }
            }
            moves += 2 * (at_home - in_order.iter().max().unwrap_or(&0));
        }
    }
    moves as u64
}

impl Tiles {
    pub fn two_rows() -> Self {
        Self { size: (2, 5), start: packed(&[9, 7, 5, 3, 1, 0, 8, 6, 4, 2]) }
    }

    /// A fifteen-puzzle after so many random moves, of which none undoes the one before.
    pub fn scrambled(rng: &mut Rng, moves: usize) -> Self {
        let size = (4, 4);
        let mut before = solved(size);
        let mut state = solved(size);
        for _ in 0..moves {
            let onward: Vec<_> = successors(state, size).filter(|&next| next != before).collect();
            before = state;
            state = rng.choice(onward).unwrap();
        }
        Self { size, start: state }
    }

    fn text(&self) -> String {
        let (rows, cols) = self.size;
        let cells: Vec<u8> = (0..rows * cols)
            .map(|cell| SYMBOLS[number(self.start.0, cell)])
            .collect();
        source(include_str!("../../examples/sliding-tiles.maze"), &cells, cols, "")
    }
}

impl Workload for Tiles {
    fn source(&self) -> String {
        self.text()
    }

    fn by_hand(&self) -> Option<u64> {
        let start = self.start;
        let goal = solved(self.size);
        let mut seen = HashSet::from_iter([start.0]);
        let mut layer = vec![start];
        let mut cost = 0;
        while !layer.contains(&goal) {
            layer = layer
                .into_iter()
                .flat_map(|state| successors(state, self.size))
                .filter(|(bits, _)| seen.insert(*bits))
                .collect();
            cost += 1;
            layer.first()?;
        }
        Some(cost)
    }

    fn by_pathfinding(&self) -> Option<u64> {
        let goal = solved(self.size);
        let route = pathfinding::prelude::bfs(
            &self.start,
            |&state| successors(state, self.size),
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
        let goal = solved(self.size);
        let route = pathfinding::prelude::astar(
            &self.start,
            |&state| successors(state, self.size).map(|next| (next, 1)),
            |&(bits, _)| estimate(bits),
            |&state| state == goal,
        );
        route.map(|(_, cost)| cost)
    }
}
