//! Sokoban by moves, in a room of 8 x 8 with pillars. A set of cells is a word.

use std::collections::VecDeque;

use fastrand::Rng;

use crate::{Guided, neighbour, source};

const SIDE: usize = 8;
const CELLS: usize = SIDE * SIDE;
const PILLARS: usize = 14;
const SCRAMBLING_STEPS: usize = 3000;

pub struct Room {
    walls: u64,
    targets: u64,
    start: State,
}

/// The boxes, and the keeper's cell.
type State = (u64, usize);

fn has(set: u64, cell: usize) -> bool {
    set >> cell & 1 == 1
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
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
        let mut room = Self { walls, targets, start: (targets, cells[CELLS - 1]) };
        let pushes = room.pushes_to_a_target();
        let (mut boxes, mut keeper) = room.start;
        for _ in 0..SCRAMBLING_STEPS {
            let dir = rng.usize(..4);
            let Some(to) = room.floor(keeper, dir).filter(|&to| !has(boxes, to)) else { continue };
            if let Some(behind) = room.floor(keeper, opposite(dir)).filter(|&at| has(boxes, at)) {
                boxes ^= 1 << behind | 1 << keeper;
            }
            keeper = to;
            if room.estimate((boxes, keeper), &pushes) > room.estimate(room.start, &pushes) {
                room.start = (boxes, keeper);
            }
        }
        room
    }

    fn floor(&self, cell: usize, dir: usize) -> Option<usize> {
        neighbour(cell, dir, (SIDE, SIDE)).filter(|&next| !has(self.walls, next))
    }

    /// By cell, for a box that is alone in the room. `None` where it is lost.
    fn pushes_to_a_target(&self) -> [Option<u64>; CELLS] {
        let mut pushes = [None; CELLS];
        let mut waiting: VecDeque<_> = members(self.targets).map(|cell| (cell, 0)).collect();
        while let Some((cell, count)) = waiting.pop_front() {
            if pushes[cell].is_none() {
                pushes[cell] = Some(count);
                let pulled =
                    |dir| self.floor(cell, dir).filter(|&from| self.floor(from, dir).is_some());
                waiting.extend((0..4).filter_map(pulled).map(|from| (from, count + 1)));
            }
        }
        pushes
    }

    /// Each box's pushes, and the walk to the nearest box.
    fn estimate(&self, (boxes, keeper): State, pushes: &[Option<u64>; CELLS]) -> u64 {
        let gap = |cell: usize| {
            (cell / SIDE).abs_diff(keeper / SIDE) + (cell % SIDE).abs_diff(keeper % SIDE) - 1
        };
        let walk = members(boxes).map(gap).min().filter(|_| boxes != self.targets);
        members(boxes).filter_map(|cell| pushes[cell]).sum::<u64>() + walk.unwrap_or(0) as u64
    }

    /// Whether a box is in a square of four boxes and walls, of which a box is off the targets.
    fn is_frozen(&self, boxes: u64, cell: usize) -> bool {
        let beside = |cell: Option<usize>, dir| neighbour(cell?, dir, (SIDE, SIDE));
        (0..4).any(|dir| {
            let ahead = beside(Some(cell), dir);
            let right = (dir + 1) % 4;
            let square = [Some(cell), ahead, beside(ahead, right), beside(Some(cell), right)];
            let square = square.iter().flatten().map(|cell| 1 << cell).sum::<u64>();
            square & !(boxes | self.walls) == 0 && square & boxes & !self.targets != 0
        })
    }

    fn step(&self, (boxes, keeper): State, dir: usize, pushes: &[Option<u64>]) -> Option<State> {
        let to = self.floor(keeper, dir)?;
        if !has(boxes, to) {
            return Some((boxes, to));
        }
        let beyond = self
            .floor(to, dir)
            .filter(|&at| !has(boxes, at) && pushes[at].is_some())?;
        let boxes = boxes ^ (1 << to | 1 << beyond);
        (!self.is_frozen(boxes, beyond)).then_some((boxes, to))
    }
}

impl Guided for Room {
    fn source(&self) -> String {
        let (boxes, keeper) = self.start;
        let symbol = |cell| match usize::from(has(self.targets, cell)) {
            _ if has(self.walls, cell) => b'#',
            on_target if has(boxes, cell) => b"$*"[on_target],
            on_target if cell == keeper => b"@+"[on_target],
            on_target => b"-."[on_target],
        };
        let cells: Vec<u8> = (0..CELLS).map(symbol).collect();
        source(include_str!("../../examples/sokoban.maze"), &cells, SIDE, "")
    }

    fn by_a_star(&self) -> Option<u64> {
        let pushes = &self.pushes_to_a_target();
        let route = pathfinding::prelude::astar(
            &self.start,
            |&state| (0..4).filter_map(move |dir| Some((self.step(state, dir, pushes)?, 1))),
            |&state| self.estimate(state, pushes),
            |&(boxes, _)| boxes == self.targets,
        );
        route.map(|(_, cost)| cost)
    }
}
