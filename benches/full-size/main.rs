//! Times puzzles at the size that people play: the proof, any solution, and a blind search.
//!
//! Each search is a whole process on one thread. A blind search ends few of these puzzles, so it
//! stops at a number of states, and its ratio is then only a floor.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

/// How often each search is run. Its best time counts.
const RUNS: usize = 3;
const MOST_STATES: &str = "5000000";
const PUZZLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/full-size/puzzles");

/// A search's record from `--json`, and its time.
struct Timed {
    result: Value,
    seconds: f64,
}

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
    let runs = (0..RUNS).map(|_| solve(puzzle, options));
    runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
        .expect("there is a run")
}

fn solve(puzzle: &Path, options: &[&str]) -> Timed {
    let mut command = Command::new(env!("CARGO_BIN_EXE_maze"));
    command.args(["solve", "--json", "--stats", "--threads", "1", "--max-states", MOST_STATES]);
    command.args(options).arg(puzzle);

    let started = Instant::now();
    let output = command.output().expect("`maze` must start");
    let seconds = started.elapsed().as_secs_f64();
    let text = String::from_utf8(output.stdout).expect("JSON is UTF-8");
    let last_line = text.lines().last().expect("the level must have a result");
    Timed { result: serde_json::from_str(last_line).expect("each line is JSON"), seconds }
}

impl fmt::Display for Timed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let answer = match self.result["cost"].as_u64() {
            Some(cost) => format!("cost {cost}"),
            None => self.result["status"].as_str().unwrap_or_default().into(),
        };
        let states = self.result["stats"]["states"].as_u64().unwrap_or_default();
        write!(f, "{answer:>13}{states:8} states{:6.2} s", self.seconds)
    }
}
