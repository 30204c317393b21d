//! Times rules that are written as a designer would, beside the fifteen-puzzle's.
//!
//! Each search is blind, on one thread, and stops at a number of states. Whole processes take turns,
//! and the best time of each counts, so a rate includes the compiling of the rules.

#[path = "../timing/mod.rs"]
mod timing;

/// How often each puzzle is searched.
const RUNS: usize = 5;
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The rules, the level and the limit of one search. Paths count from `puzzles`.
struct Workload {
    name: &'static str,
    rules: &'static str,
    grids: Option<&'static str>,
    most_states: u64,
}

impl Workload {
    const fn new(name: &'static str, rules: &'static str) -> Self {
        Self { name, rules, grids: None, most_states: 200_000 }
    }

    const fn on(self, grids: &'static str) -> Self {
        Self { grids: Some(grids), ..self }
    }
}

/// The first is what the others are compared with.
const WORKLOADS: [Workload; 8] = [
    Workload {
        most_states: 2_000_000,
        ..Workload::new("fifteen-puzzle", "../../../examples/sliding-tiles.maze").on("fifteen.txt")
    },
    Workload::new("three walkers at once", "three-walkers.maze"),
    Workload::new("four robots, by cells", "four-robots.maze"),
    Workload::new("four robots, by numbers", "four-robots-by-numbers.maze"),
    Workload::new("three in a row", "three-in-a-row.maze").on("three-in-a-row.txt"),
    Workload::new("water sort, 12 tubes", "../../../examples/water-sort.maze")
        .on("water-full-size.txt"),
    Workload::new("words make rules", "words.maze"),
    Workload::new("repaint, by a queue", "repaint.maze"),
];

fn main() {
    let mut rates = [0.0_f64; WORKLOADS.len()];
    for _ in 0..RUNS {
        for (best, workload) in rates.iter_mut().zip(&WORKLOADS) {
            *best = best.max(states_per_second(workload));
        }
    }
    for (rate, workload) in rates.iter().zip(&WORKLOADS) {
        let share = rates[0] / rate;
        println!(
            "{:26}{rate:10.0} states a second{share:6.1} times the time a state",
            workload.name
        );
    }
}

fn states_per_second(workload: &Workload) -> f64 {
    let path = |name: &str| format!("{ROOT}/benches/wordings/puzzles/{name}");
    let grids = workload.grids.map(path);
    let mut options = vec!["--blind"];
    if let Some(grids) = &grids {
        options.extend(["--grids", grids]);
    }
    let search = timing::solve(path(workload.rules).as_ref(), workload.most_states, &options);
    search.states() as f64 / search.seconds
}
