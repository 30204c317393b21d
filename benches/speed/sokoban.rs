//! Sokoban by moves, in a room of 8 x 8 with pillars. A set of cells is a word.

use std::collections::VecDeque;

use fastrand::Rng;

use crate::grid::Grid;
use crate::{Guided, source};

const SIDE: usize = 8;
const GRID: Grid = Grid::square(SIDE);
const CELLS: usize = SIDE * SIDE;
const PILLARS: usize = 14;
const SCRAMBLING_STEPS: usize = 3000;

pub struct Room {
    walls: u64,
    targets: u64,
    start: State,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    boxes: u64,
    keeper: usize,
}

/// For each cell, the least pushes that take a lone box from there to a target, if any do.
type Pushes = [Option<u64>; CELLS];

fn has(set: u64, cell: usize) -> bool {
    set >> cell & 1 == 1
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let cell = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(cell)
    })
}

fn opposite(dir: usize) -> usize {
    (dir + 2) % 4
}

impl Room {
    /// The keeper pulls the boxes off their targets at random, so there is a solution. The start
    /// is the state on that walk with the highest estimate.
    pub fn random(rng: &mut Rng, boxes: usize) -> Self {
        let mut cells: Vec<usize> = (0..CELLS).collect();
        rng.shuffle(&mut cells);
        let set = |cells: &[usize]| cells.iter().map(|cell| 1 << cell).sum::<u64>();
        let walls = set(&cells[..PILLARS]);
        let targets = set(&cells[PILLARS..][..boxes]);
        let mut room =
            Self { walls, targets, start: State { boxes: targets, keeper: cells[CELLS - 1] } };
        let pushes = room.pushes_to_a_target();
        let State { mut boxes, mut keeper } = room.start;
        for _ in 0..SCRAMBLING_STEPS {
            let dir = rng.usize(..4);
            let Some(to) = room.floor(keeper, dir).filter(|&to| !has(boxes, to)) else { continue };
            if let Some(behind) = room.floor(keeper, opposite(dir)).filter(|&at| has(boxes, at)) {
                boxes ^= 1 << behind | 1 << keeper;
            }
            keeper = to;
            let state = State { boxes, keeper };
            if room.estimate(state, &pushes) > room.estimate(room.start, &pushes) {
                room.start = state;
            }
        }
        room
    }

    /// The cell beside this one, if it is on the board and is no wall.
    fn floor(&self, cell: usize, dir: usize) -> Option<usize> {
        GRID.neighbour(cell, dir).filter(|&next| !has(self.walls, next))
    }

    /// Pulls a box away from the targets, breadth first.
    fn pushes_to_a_target(&self) -> Pushes {
        let mut pushes = [None; CELLS];
        let mut waiting: VecDeque<_> = members(self.targets).map(|cell| (cell, 0)).collect();
        while let Some((cell, count)) = waiting.pop_front() {
            if pushes[cell].is_none() {
                pushes[cell] = Some(count);
                // A pull needs room for the box, and beyond it for the keeper.
                let pulled =
                    |dir| self.floor(cell, dir).filter(|&from| self.floor(from, dir).is_some());
                waiting.extend((0..4).filter_map(pulled).map(|from| (from, count + 1)));
            }
        }
        pushes
    }

    /// A lower bound on the moves that are left: each box's pushes, and the walk to the nearest box.
    fn estimate(&self, state: State, pushes: &Pushes) -> u64 {
        let State { boxes, keeper } = state;
        if boxes == self.targets {
            return 0;
        }
        let gap = |cell: usize| {
            (cell / SIDE).abs_diff(keeper / SIDE) + (cell % SIDE).abs_diff(keeper % SIDE) - 1
        };
        let walk = members(boxes).map(gap).min().unwrap_or(0);
        let pushing: u64 = members(boxes).filter_map(|cell| pushes[cell]).sum();
        pushing + walk as u64
    }

    /// Whether a box is in a square of four boxes and walls, of which a box is off the targets.
    fn is_frozen(&self, boxes: u64, cell: usize) -> bool {
        let beside = |cell: Option<usize>, dir| GRID.neighbour(cell?, dir);
        (0..4).any(|dir| {
            let ahead = beside(Some(cell), dir);
            let right = (dir + 1) % 4;
            let square = [Some(cell), ahead, beside(ahead, right), beside(Some(cell), right)];
            let square = square.iter().flatten().map(|cell| 1 << cell).sum::<u64>();
            square & !(boxes | self.walls) == 0 && square & boxes & !self.targets != 0
        })
    }

    /// The state after a step or a push, unless that is illegal or plainly loses.
    fn step(&self, state: State, dir: usize, pushes: &Pushes) -> Option<State> {
        let State { boxes, keeper } = state;
        let to = self.floor(keeper, dir)?;
        if !has(boxes, to) {
            return Some(State { boxes, keeper: to });
        }
        let beyond = self
            .floor(to, dir)
            .filter(|&at| !has(boxes, at) && pushes[at].is_some())?;
        let boxes = boxes ^ (1 << to | 1 << beyond);
        (!self.is_frozen(boxes, beyond)).then_some(State { boxes, keeper: to })
    }

    /// How a cell is drawn at the start.
    fn symbol(&self, cell: usize) -> u8 {
        let is_target = has(self.targets, cell);
        if has(self.walls, cell) {
            b'#'
        } else if has(self.start.boxes, cell) {
            if is_target { b'*' } else { b'$' }
        } else if cell == self.start.keeper {
            if is_target { b'+' } else { b'@' }
        } else if is_target {
            b'.'
        } else {
            b'-'
        }
    }
}

impl Guided for Room {
    fn source(&self) -> String {
        let cells: Vec<u8> = (0..CELLS).map(|cell| self.symbol(cell)).collect();
        source(include_str!("../../examples/sokoban.maze"), &cells, SIDE, "")
    }

    fn by_a_star(&self) -> Option<u64> {
        let pushes = &self.pushes_to_a_target();
        let route = pathfinding::prelude::astar(
            &self.start,
            |&state| (0..4).filter_map(move |dir| Some((self.step(state, dir, pushes)?, 1))),
            |&state| self.estimate(state, pushes),
            |state| state.boxes == self.targets,
        );
        route.map(|(_, cost)| cost)
    }
}
