//! Gives straight runs that would overlap lanes of their own, so that a route can be followed
//! where it goes over itself.

use foldhash::HashSet;

use crate::language::model::{Cell, Dir, Lattice};

/// How far apart the lanes of a cell are, at most, and how far the outermost are.
const LANE: f64 = 11.0;
const OUTERMOST: f64 = 22.0;

/// For each stretch, how far its lane is from the middle of its row or column. A stretch that has
/// no direction keeps to the middle.
pub fn lanes(lattice: Lattice, stretches: &[(Cell, Option<Dir>, Cell)]) -> Vec<(f64, f64)> {
    let mut taken = HashSet::default();
    let mut lanes = Vec::new();
    for run in stretches.chunk_by(|a, b| a.1 == b.1 && a.2 == b.0) {
        let (first, dir, _) = run[0];
        let (.., last) = run[run.len() - 1];
        let lane = dir.map_or((0, 0), |dir| {
            let is_level = lattice.offset(dir).row == 0;
            let cells = || {
                std::iter::successors(Some(first), |&cell| {
                    (cell != last).then(|| cell + lattice.offset(dir))
                })
            };
            // 0, 1, -1, 2, -2, ...
            let mut choices = (1..).map(|turn: i64| turn / 2 * if turn % 2 == 0 { 1 } else { -1 });
            let lane = choices
                .find(|&lane| cells().all(|cell| !taken.contains(&(cell, is_level, lane))))
                .unwrap_or(0);
            taken.extend(cells().map(|cell| (cell, is_level, lane)));
            if is_level { (0, lane) } else { (lane, 0) }
        });
        lanes.extend(std::iter::repeat_n(lane, run.len()));
    }
    let widest = lanes.iter().map(|(x, y)| (x + y).abs()).max().unwrap_or(0).max(1);
    let width = LANE.min(OUTERMOST / widest as f64);
    lanes
        .into_iter()
        .map(|(x, y)| (x as f64 * width, y as f64 * width))
        .collect()
}
