//! Times puzzles at the size that people play: the proof, any solution, and a blind search.
//!
//! Each search is a whole process on one thread. A blind search ends few of these puzzles, so it
//! stops at a number of states, and its ratio is then only a floor.

#[path = "../timing/mod.rs"]
mod timing;

use std::fmt;
use std::path::{Path, PathBuf};

use timing::{Timed, solve};

/// How often each search is run. Its best time counts.
const RUNS: usize = 3;
const MOST_STATES: u64 = 5_000_000;
const PUZZLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/full-size/puzzles");

fn main() {
    println!("{:20}{:>36}{:>36}{:>20}", "", "the proof", "--any", "--blind takes");
    for puzzle in puzzles() {
        let proof = quickest(&puzzle, &[]);
        let any = quickest(&puzzle, &["--any"]);
        let blind = quickest(&puzzle, &["--blind"]);
        let floor = if blind.result["status"] == "limit" { "over " } else { "" };
        let ratio = format!("{floor}{:.1} times", blind.seconds / proof.seconds);
        let name = puzzle.file_stem().expect("a file has a name").to_string_lossy();
        println!("{name:20}{proof}{any}{ratio:>20}");
    }
}

fn puzzles() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(PUZZLES).expect("the puzzles must be there");
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn quickest(puzzle: &Path, options: &[&str]) -> Timed {
    let runs = (0..RUNS).map(|_| solve(puzzle, MOST_STATES, options));
    runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
        .expect("there is a run")
}

impl fmt::Display for Timed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let answer = match self.result["cost"].as_u64() {
            Some(cost) => format!("cost {cost}"),
            None => self.result["status"].as_str().unwrap_or_default().into(),
        };
        let states = self.states();
        write!(f, "{answer:>13}{states:8} states{:6.2} s", self.seconds)
    }
}
