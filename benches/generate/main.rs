//! Times `generate` on one thread, beside an earlier binary whose path is the argument.
//!
//! The two take turns on each seed. The cost that each reaches is shown too, since tries that are
//! quicker but lead nowhere would be no gain.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const SEEDS: [u64; 3] = [1, 2, 3];
const USUAL_TRIES: u64 = 5000;

/// One job for the generator, in options that both binaries know.
struct Job {
    name: &'static str,
    /// It is relative to the crate.
    file: &'static str,
    level: &'static str,
    varied: &'static [&'static str],
    tries: u64,
}

const JOBS: [Job; 6] = [
    Job {
        name: "Sokoban, two boxes",
        file: "examples/sokoban.maze",
        level: "Doorway",
        varied: &["# ", "boxes", "keeper"],
        tries: USUAL_TRIES,
    },
    Job {
        name: "Sokoban, three boxes",
        file: "benches/generate/puzzles/three-boxes.maze",
        level: "Three boxes",
        varied: &["# ", "boxes", "keeper"],
        tries: USUAL_TRIES,
    },
    Job {
        name: "Abbott, 7 x 7",
        file: "examples/abbott.maze",
        level: "Old town",
        varied: &["turns"],
        tries: USUAL_TRIES,
    },
    Job {
        name: "Holes that are filled",
        file: "examples/holes.maze",
        level: "Road works",
        varied: &[".#O", "boxes"],
        tries: USUAL_TRIES,
    },
    Job {
        name: "Planks",
        file: "benches/generate/puzzles/planks.maze",
        level: "Swamp",
        varied: &[".o"],
        tries: 1000,
    },
    Job {
        name: "The Minotaur",
        file: "examples/minotaur.maze",
        level: "Decoy",
        varied: &["walls"],
        tries: USUAL_TRIES,
    },
];

/// What one binary has done on all seeds of a job.
#[derive(Default)]
struct Total {
    seconds: f64,
    cost: u64,
}

fn main() {
    let Some(earlier) = std::env::args_os().skip(1).find(|argument| argument != "--bench") else {
        println!("give the path of an earlier `maze`: cargo bench --bench generate -- PATH");
        return;
    };
    println!("{:22}{:>24}{:>8}{:>16}", "", "tries a second", "ratio", "mean cost");
    for job in &JOBS {
        let mut before = Total::default();
        let mut now = Total::default();
        for seed in SEEDS {
            before.add_run(&earlier, job, seed);
            now.add_run(env!("CARGO_BIN_EXE_maze").as_ref(), job, seed);
        }
        let runs = SEEDS.len() as f64;
        let rate = |total: &Total| runs * job.tries as f64 / total.seconds;
        println!(
            "{:22}{:10.0} -> {:10.0}{:7.1}x{:6.1} -> {:6.1}",
            job.name,
            rate(&before),
            rate(&now),
            before.seconds / now.seconds,
            before.cost as f64 / runs,
            now.cost as f64 / runs
        );
    }
}

impl Total {
    /// A run that finds no level counts as having reached a cost of 0.
    fn add_run(&mut self, binary: &OsStr, job: &Job, seed: u64) {
        let mut command = Command::new(binary);
        command
            .arg("generate")
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(job.file));
        command.args(["--level", job.level, "--threads", "1"]);
        command.args(["--seed", &seed.to_string(), "--tries", &job.tries.to_string()]);
        for varied in job.varied {
            command.args(["--vary", varied]);
        }

        let started = Instant::now();
        let output = command.output().expect("`maze` must start");
        self.seconds += started.elapsed().as_secs_f64();
        let messages = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{}: {messages}", job.name);
        let level = String::from_utf8_lossy(&output.stdout);
        let cost = level
            .lines()
            .find_map(|line| line.trim().strip_prefix("expect cost "));
        self.cost += cost.map_or(0, |cost| cost.parse().expect("a cost is a number"));
    }
}
