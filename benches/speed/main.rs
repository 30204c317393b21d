//! Times `maze` beside a search written by hand for each puzzle, and beside the `pathfinding` crate.
//!
//! `maze` starts from the text of a file and ends with the route. The peers start from a ready grid.

#[path = "../boards/mod.rs"]
mod boards;
mod crucible;
mod grid;
mod labyrinth;
mod sokoban;
mod tiles;

use std::iter::repeat_with;
use std::time::{Duration, Instant};

use fastrand::Rng;
use mazelang::{Limits, Outcome, Puzzle};

use crate::crucible::City;
use crate::labyrinth::Labyrinth;
use crate::sokoban::Room;
use crate::tiles::Tiles;

/// How often each solver runs on a workload. The best time counts, since noise only adds time.
const RUNS: usize = 5;
/// How many levels of each kind are solved beside A*.
const GUIDED_LEVELS: usize = 8;

/// One level, and the peers' ways to find its least cost.
trait Workload {
    /// The level and its rules, as the text of a `.maze` file.
    fn source(&self) -> String;
    fn by_hand(&self) -> Option<u64>;
    fn by_pathfinding(&self) -> Option<u64>;
}

/// A level that calls for A*, with a heuristic written for its puzzle.
trait Guided {
    /// The level and its rules, as the text of a `.maze` file.
    fn source(&self) -> String;
    fn by_a_star(&self) -> Option<u64>;
}

/// Finds one level's least cost, or `None` if it has no solution.
type Solver<'s> = &'s dyn Fn() -> Option<u64>;

fn main() {
    let workloads: [(&str, &dyn Workload); 5] = [
        ("doors, open", &Labyrinth::new(1000, boards::random(1000, b"+"))),
        ("doors, mixed", &Labyrinth::new(1000, boards::random(1000, b"+-|^>v<URDL"))),
        ("doors, corridor", &Labyrinth::new(1000, boards::corridor(1000))),
        ("crucible", &City::random(500)),
        ("sliding tiles", &Tiles::two_rows()),
    ];
    println!("{:16}{:>10}{:>19}{:>19}", "", "maze", "by hand", "pathfinding");
    for (name, workload) in workloads {
        let source = workload.source();
        let solvers: [Solver; 3] =
            [&|| by_maze(&source), &|| workload.by_hand(), &|| workload.by_pathfinding()];
        print_row(name, &race(name, solvers, RUNS));
    }

    let rng = &mut Rng::with_seed(1);
    println!("\n{:16}{:>10}{:>19}", "", "maze", "pathfinding A*");
    race_on_each("Sokoban, 5 boxes", || Room::random(rng, 5));
    race_on_each("Sokoban, 7 boxes", || Room::random(rng, 7));
    race_on_each("fifteen, 60", || Tiles::scrambled(rng, 60));
    race_on_each("fifteen, 100", || Tiles::scrambled(rng, 100));
}

/// Levels of one kind differ by far more than runs do, so several are added up.
fn race_on_each<Level: Guided>(name: &str, generate: impl FnMut() -> Level) {
    let mut totals = [Duration::ZERO; 2];
    for level in repeat_with(generate).take(GUIDED_LEVELS) {
        let source = level.source();
        let times = race(name, [&|| by_maze(&source), &|| level.by_a_star()], 1);
        for (total, time) in totals.iter_mut().zip(times) {
            *total += time;
        }
    }
    print_row(name, &totals);
}

/// Each solver's best time. They take turns, and their costs must agree.
fn race<const N: usize>(name: &str, solvers: [Solver; N], runs: usize) -> [Duration; N] {
    let mut best = [Duration::MAX; N];
    for _ in 0..runs {
        let mut costs = Vec::new();
        for (solver, best) in solvers.iter().zip(&mut best) {
            let started = Instant::now();
            let cost = solver();
            *best = started.elapsed().min(*best);
            costs.push(cost);
        }
        assert!(costs.iter().all(|cost| *cost == costs[0]), "{name}: {costs:?}");
    }
    best
}

/// Our time comes first.
fn print_row(name: &str, times: &[Duration]) {
    print!("{name:16}{:7} ms", times[0].as_millis());
    for theirs in &times[1..] {
        print!("{:9} ms {:5.2}x", theirs.as_millis(), theirs.div_duration_f64(times[0]));
    }
    println!();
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
