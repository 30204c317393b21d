//! The straight stretches of the player's way. Those that would overlap get lanes of their own, so
//! that a route can be followed where it goes over itself.

use std::iter;

use foldhash::HashSet;

use super::point::{Point, Vector};
use crate::language::model::{Cell, Dir, Lattice};

/// How far apart the lanes of a cell are, where there are few.
const LANE_WIDTH: f64 = 11.0;
/// Where there are many, they close up so as to stay this near the middle, and so inside the cell.
const OUTERMOST: f64 = 22.0;

/// A straight part of the player's way, within one move.
#[derive(Clone, Copy)]
pub struct RouteStretch {
    pub from: Cell,
    pub to: Cell,
    pub gait: Gait,
}

/// How the player gets from one end of a stretch to the other.
#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    /// From each cell to the next. There is no direction if it is not one of the board's headings.
    Walk(Option<Dir>),
    Jump,
    /// Off one joined edge, and in at the other.
    Wrap(Dir),
    ToAnotherFloor,
}

impl RouteStretch {
    fn heading(&self) -> Option<Dir> {
        if let Gait::Walk(heading) = self.gait { heading } else { None }
    }
}

/// One lane of one cell. Lanes are numbered from the middle, and are negative on one side.
#[derive(PartialEq, Eq, Hash)]
struct Lane {
    cell: Cell,
    is_horizontal: bool,
    number: i64,
}

/// For each stretch, how far its lane is from the middle of its row or column. A stretch that has
/// no heading keeps to the middle.
pub fn lanes(lattice: Lattice, stretches: &[RouteStretch]) -> Vec<Vector> {
    let mut taken = HashSet::default();
    let mut offsets = Vec::new();
    // Stretches that go straight on from each other keep to one lane.
    let goes_on = |a: &RouteStretch, b: &RouteStretch| a.heading() == b.heading() && a.to == b.from;
    for run in stretches.chunk_by(goes_on) {
        let offset = take_lane(lattice, run, &mut taken);
        offsets.extend(iter::repeat_n(offset, run.len()));
    }
    let furthest = offsets
        .iter()
        .map(|offset| (offset.x + offset.y).abs())
        .fold(1, i64::max);
    let width = LANE_WIDTH.min(OUTERMOST / furthest as f64);
    offsets
        .into_iter()
        .map(|offset| Vector::from(offset) * width)
        .collect()
}

/// Takes the innermost lane that is free all along a run, and gives its offset in lanes.
fn take_lane(lattice: Lattice, run: &[RouteStretch], taken: &mut HashSet<Lane>) -> Point {
    let Some(heading) = run[0].heading() else { return Point::ORIGIN };
    let step = lattice.offset(heading);
    let is_horizontal = step.row == 0;
    let last = run[run.len() - 1].to;
    let along_run = |number: i64| {
        let cells = iter::successors(Some(run[0].from), move |&cell| {
            if cell == last { None } else { Some(cell + step) }
        });
        cells.map(move |cell| Lane { cell, is_horizontal, number })
    };

    // The lanes are tried in the order 0, 1, -1, 2, -2 and so on.
    let mut number = 0;
    while along_run(number).any(|lane| taken.contains(&lane)) {
        number = if number > 0 { -number } else { 1 - number };
    }
    taken.extend(along_run(number));
    if is_horizontal { Point::new(0, number) } else { Point::new(number, 0) }
}
