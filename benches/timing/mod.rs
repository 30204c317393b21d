//! Times one search of the binary, as a whole process on one thread.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

/// A search's record from `--json --stats`, and its time.
pub struct Timed {
    pub result: Value,
    pub seconds: f64,
}

impl Timed {
    pub fn states(&self) -> u64 {
        self.result["stats"]["states"]
            .as_u64()
            .expect("the result must have figures")
    }
}

pub fn solve(puzzle: &Path, most_states: u64, options: &[&str]) -> Timed {
    let mut command = Command::new(env!("CARGO_BIN_EXE_maze"));
    command.args(["solve", "--json", "--stats", "--threads", "1"]);
    command.args(["--max-states", &most_states.to_string()]);
    command.args(options).arg(puzzle);

    let started = Instant::now();
    let output = command.output().expect("`maze` must start");
    let seconds = started.elapsed().as_secs_f64();
    let text = String::from_utf8(output.stdout).expect("JSON is UTF-8");
    let last_line = text.lines().last().expect("the level must have a result");
    Timed { result: serde_json::from_str(last_line).expect("each line is JSON"), seconds }
}
