//! Times the `maze` command beside the C++ programs in this folder, each written for one puzzle.
//!
//! Whole processes take turns on one input, the best time of each counts, and their costs must
//! agree. It needs a C++17 compiler: `CXX`, or else `c++`.

#[path = "../boards/mod.rs"]
mod boards;
mod levels;

use std::cmp::Reverse;
use std::fs::{self, File};
use std::iter::repeat_with;
use std::process::Command;
use std::time::Instant;

use fastrand::Rng;

/// How often each program runs on a workload.
const RUNS: usize = 7;
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const INPUT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/input.txt");
const OUTPUT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/output.txt");

/// One input, and the puzzle that it is of: the name of an example and of a C++ program.
struct Workload {
    name: &'static str,
    puzzle: &'static str,
    input: String,
}

/// What one process made of the input.
struct Measurement {
    /// Each level's least cost, or -1 if it has no solution.
    costs: Vec<i64>,
    milliseconds: f64,
}

fn main() {
    let doors = |name, input| Workload { name, puzzle: "theseus", input };
    table(&[
        doors("doors, open", levels::random_doors(b"+")),
        doors("doors, mixed", levels::random_doors(b"++++++-|^>v<URDL*")),
        doors("doors, 3 a cell", levels::random_doors(b"URDL")),
        doors("doors, corridor", levels::corridor()),
    ]);

    let rng = &mut Rng::with_seed(1);
    let rooms = levels::collection(repeat_with(|| levels::sokoban(rng)).take(12));
    let sizes = [(3, 3), (3, 3), (3, 3), (3, 3), (2, 5), (2, 5), (2, 5)];
    let tiles =
        levels::collection(sizes.map(|(rows, cols)| levels::sliding_tiles(rng, rows, cols)));
    let general = |puzzle, input| Workload { name: puzzle, puzzle, input };
    table(&[
        general("sokoban", rooms),
        general("sliding-tiles", tiles),
        general("rush-hour", hardest_jams(rng)),
        general("crucible", levels::crucible()),
    ]);
}

/// Most random boards take a few moves, so the C++ program picks the thousand that take most.
fn hardest_jams(rng: &mut Rng) -> String {
    let jams: Vec<String> = repeat_with(|| levels::rush_hour(rng)).take(50_000).collect();
    fs::write(INPUT, levels::collection(jams.clone())).unwrap();
    let costs = run(&mut peer("rush-hour")).costs;
    let mut ranked: Vec<_> = costs.into_iter().map(Reverse).zip(jams).collect();
    ranked.sort();
    levels::collection(ranked.into_iter().take(1000).map(|(_, jam)| jam))
}

/// Prints a row of times for each workload. A speed-up is the C++ program's time over ours.
fn table(workloads: &[Workload]) {
    println!("\n{:16}{:>10}{:>20}{:>20}", "", "C++", "maze, 1 thread", "maze, 2 threads");
    // The product of the speed-ups, for each number of threads.
    let mut products = [1.0; 2];
    for Workload { name, puzzle, input } in workloads {
        fs::write(INPUT, input).unwrap();
        let mut commands = [peer(puzzle), maze(puzzle, "1"), maze(puzzle, "2")];
        let mut best = [f64::MAX; 3];
        for _ in 0..RUNS {
            let runs = commands.each_mut().map(run);
            for (measured, best) in runs.iter().zip(&mut best) {
                assert_eq!(measured.costs, runs[0].costs, "{name}");
                *best = best.min(measured.milliseconds);
            }
        }
        let [theirs, ours @ ..] = best;
        print!("{name:16}{theirs:7.0} ms");
        for (product, ours) in products.iter_mut().zip(ours) {
            *product *= theirs / ours;
            print!("{ours:10.0} ms {:5.2}x", theirs / ours);
        }
        println!();
    }
    let [one, two] = products.map(|product| product.powf(1.0 / workloads.len() as f64));
    println!("{:26}{one:19.2}x{two:19.2}x", "geometric mean");
}

/// Compiles a puzzle's C++ program, and gives the command that runs it.
fn peer(puzzle: &str) -> Command {
    let program = format!("{}/{puzzle}", env!("CARGO_TARGET_TMPDIR"));
    let built = Command::new(std::env::var_os("CXX").unwrap_or("c++".into()))
        .args(["-O2", "-std=c++17", "-o", &program, &format!("{ROOT}/benches/cpp/{puzzle}.cpp")])
        .status();
    assert!(built.expect("this needs a C++ compiler; name it in CXX").success());
    Command::new(program)
}

fn maze(puzzle: &str, threads: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_maze"));
    let rules = format!("{ROOT}/examples/{puzzle}.maze");
    match puzzle {
        "theseus" => command.args(["judge", "cf676d"]),
        // The C++ programs use no heuristic, so both sides search the same graph.
        _ => command.args(["solve", "--json", "--blind", &rules, "--grids", INPUT]),
    };
    command.args(["--threads", threads]);
    command
}

/// Runs a command on the file `INPUT`.
fn run(command: &mut Command) -> Measurement {
    command
        .stdin(File::open(INPUT).unwrap())
        .stdout(File::create(OUTPUT).unwrap());
    let started = Instant::now();
    assert!(command.status().unwrap().success(), "{command:?}");
    let milliseconds = started.elapsed().as_secs_f64() * 1000.0;
    let output = fs::read_to_string(OUTPUT).unwrap();
    Measurement { costs: output.lines().map(cost_in).collect(), milliseconds }
}

/// The cost in a line of output, which is a bare number or a record of `solve --json`.
fn cost_in(line: &str) -> i64 {
    let answer: serde_json::Value = serde_json::from_str(line).unwrap();
    if let Some(cost) = answer.as_i64() {
        return cost;
    }
    let cost = answer.get("cost").expect("the record has a cost, if only a null one");
    cost.as_i64().unwrap_or(-1)
}
