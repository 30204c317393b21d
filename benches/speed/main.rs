//! Times `maze` beside a search written by hand for each puzzle, and beside the `pathfinding` crate.
//!
//! `maze` starts from the text of a file and ends with the route. The peers start from a ready grid.

#[path = "../boards/mod.rs"]
mod boards;
mod crucible;
mod labyrinth;
mod tiles;

use std::time::{Duration, Instant};

use mazelang::{Limits, Outcome, Puzzle};

const RUNS: usize = 5;

/// One level, and the peers' ways to find its least cost.
trait Workload {
    fn source(&self) -> String;
    fn by_hand(&self) -> Option<u64>;
    fn by_pathfinding(&self) -> Option<u64>;
}

fn main() {
    let workloads: [(&str, &dyn Workload); 5] = [
        ("doors, open", &labyrinth::Labyrinth::new(1000, boards::random(1000, b"+"))),
        ("doors, mixed", &labyrinth::Labyrinth::new(1000, boards::random(1000, b"+-|^>v<URDL"))),
        ("doors, corridor", &labyrinth::Labyrinth::new(1000, boards::corridor(1000))),
        ("crucible", &crucible::City::random(500)),
        ("sliding tiles", &tiles::Tiles(*b"97531.8642")),
    ];
    println!("{:16}{:>10}{:>19}{:>19}", "", "maze", "by hand", "pathfinding");
    for (name, workload) in workloads {
        let source = workload.source();
        let solvers: [&dyn Fn() -> Option<u64>; 3] =
            [&|| by_maze(&source), &|| workload.by_hand(), &|| workload.by_pathfinding()];
        let mut best = [Duration::MAX; 3];
        for _ in 0..RUNS {
            let runs = solvers.map(timed);
            assert!(runs.iter().all(|(cost, _)| *cost == runs[0].0), "{name}: {runs:?}");
            best = std::array::from_fn(|solver| best[solver].min(runs[solver].1));
        }
        let [ours, hand, library] = best.map(|time| time.as_secs_f64() * 1000.0);
        let peer = |theirs: f64| format!("{theirs:9.0} ms {:5.1}x", theirs / ours);
        println!("{name:16}{ours:7.0} ms{}{}", peer(hand), peer(library));
    }
}

fn timed(solver: &dyn Fn() -> Option<u64>) -> (Option<u64>, Duration) {
    let started = Instant::now();
    (solver(), started.elapsed())
}

fn by_maze(source: &str) -> Option<u64> {
    let puzzle = Puzzle::parse("bench.maze", source);
    let [level] = puzzle.levels() else { panic!("{:?}", puzzle.diagnostics()) };
    match level.solve(Limits::default()) {
        Outcome::Solved(solution) => Some(solution.cost()),
        Outcome::Unsolvable => None,
        other => panic!("{other:?}"),
    }
}

/// An example's rules, with one level of these cells in place of its own.
fn source(example: &str, cells: &[u8], cols: usize, more: &str) -> String {
    let rules = example.split("\nlevel ").next().unwrap_or(example);
    format!("{rules}\ngrid \"\"\"\n{}\n\"\"\"\n{more}\n", boards::drawn(cells, cols))
}

/// The cell beside this one, on a board of the given size. Directions count clockwise from north.
fn neighbour(cell: usize, dir: usize, (rows, cols): (usize, usize)) -> Option<usize> {
    match dir {
        0 => cell.checked_sub(cols),
        1 => (cell % cols + 1 < cols).then_some(cell + 1),
        2 => (cell + cols < rows * cols).then_some(cell + cols),
        _ => (!cell.is_multiple_of(cols)).then(|| cell - 1),
    }
}
