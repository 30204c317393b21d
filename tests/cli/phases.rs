//! Limits hold in every phase of every command. Each input here would run for minutes, or take
//! gigabytes, in a phase other than the search.

use serde_json::json;

use crate::harness::*;

const WIDE_SUCCESSORS: &str = "var seen: set of cell = {}\nmove go(c: cell) { p = c; seen += c }\n\
    goal count(seen) == 9\ngrid 300 x 300 of '.'";
const SLOW_MOVES: &str =
    "move go(c: cell) { require c in reach(p); p = c }\ngoal p.row < 0\ngrid 300 x 300 of '.'";
const ONE_SLOW_MOVE: &str =
    "move go { repeat 9000000 { require p in reach(p) } }\ngoal p.row < 0\ngrid 300 x 300 of '.'";
const SLOW_GOAL: &str =
    "goal any(n in 1..9000000: count(reach(p)) < n - 9000000)\ngrid 300 x 300 of '.'";
const WIDE_START: &str =
    "var seen: set of cell = {}\nafter { seen += p.cell }\ngoal (1, 2)\ngrid 2000 x 4000 of '.'";
const MANY_ROUTES: &str = "goal (rows, cols)\ngrid 20 x 20 of '.'";

/// Runs `maze COMMAND a.maze` in 2 GB of address space. Half a minute of work would kill it.
fn limited(command: &str, level: &str) -> Run {
    let folder = Folder::new();
    folder.write("a.maze", format!("{WALKER}start (1, 1)\n{level}"));
    shell(&format!("ulimit -v 2000000; ulimit -t 30; exec maze {command} a.maze"), &folder)
}

#[test]
#[ignore = "long"]
fn time_is_noticed_in_every_phase() {
    for (command, level) in [
        ("solve", SLOW_MOVES),
        ("solve", ONE_SLOW_MOVE),
        ("test", SLOW_GOAL),
        ("analyze --all 1000000000", MANY_ROUTES),
        ("verify --moves go", ONE_SLOW_MOVE),
        ("verify --moves '2000000(EW)'", SLOW_MOVES),
        ("draw --format html", ONE_SLOW_MOVE),
        ("generate --vary .#", ONE_SLOW_MOVE),
        ("test", "goal (rows, cols)\nexpect solutions 1\ngrid 3000 x 3000 of '.'"),
    ] {
        let run = limited(&format!("{command} --timeout 0.2"), level).exits(3);
        assert!((run.out + &run.err).contains("time limit"), "{command}: {level}");
    }
}

#[test]
#[ignore = "long"]
fn memory_is_noticed_in_every_phase() {
    let at_lines: String = (0..600_000)
        .map(|n| format!("at ({}, {}) is odd\n", n / 999 + 1, n % 999 + 1))
        .collect();
    let listed = format!("goal odd\ngrid 999 x 999 of '.'\n{at_lines}");
    for (command, level) in [
        ("solve", WIDE_SUCCESSORS),
        ("solve", WIDE_START),
        ("analyze --all 1000000000", MANY_ROUTES),
        ("generate --vary .#", "goal (1, 2)\ngrid 5000 x 5000 of '.'"),
        ("check", &listed),
        ("fmt", &listed),
    ] {
        let run = limited(&format!("{command} --max-memory 40M"), level).exits(3);
        assert!((run.out + &run.err).contains("memory limit"), "{command}");
    }
    let records = limited("solve --json --max-memory 40M", &listed)
        .exits(3)
        .records("limit");
    assert_eq!(records, [json!({ "type": "limit", "file": "a.maze", "limit": "memory" })]);
}

#[test]
fn memory_that_the_system_refuses_is_a_limit() {
    let folder = Folder::new();
    folder.write("a.maze", format!("{WALKER}start (1, 1)\n{WIDE_SUCCESSORS}"));
    shell("ulimit -v 300000; exec maze solve a.maze --max-memory 100G", &folder)
        .exits(3)
        .prints("memory limit");
}

#[test]
#[ignore = "long"]
fn memory_that_a_level_has_given_back_serves_the_next_on_any_thread() {
    let too_large = "15 14 13 12\n11 10 9 8\n7 6 5 4\n3 1 2 0";
    let small = "8 6 7\n2 5 4\n3 0 1";
    let folder = Folder::new();
    let boards = folder.write("boards.txt", format!("{too_large}\n\n{small}\n\n").repeat(4));
    let rules = ["solve", "examples/sliding-tiles.maze", "--json", "--max-memory", "30M"];
    let run = maze(&[&rules[..], &["--threads", "6", "--grids", &boards]].concat()).exits(3);
    assert_eq!(run.column("result", "status"), json!(["limit", "solved"].repeat(4)));
}

#[test]
fn a_level_that_overruns_does_not_hold_up_the_next() {
    let levels =
        format!("level \"slow\" {{\n{ONE_SLOW_MOVE}\n}}\nlevel \"quick\" {{\n{MANY_ROUTES}\n}}");
    for command in ["solve", "draw --format dot"] {
        with_enough_time(|seconds| {
            let command = format!("{command} --threads 1 --timeout {seconds}");
            let out = limited(&command, &levels).exits(3).out;
            let has_finished = out.contains("\"quick\"") && !out.contains("\"quick\": stopped");
            has_finished.then_some(())
        });
    }
}

#[test]
fn ctrl_c_is_noticed_while_a_file_is_read() {
    // The pipe is held open, with nothing in it, for as long as `maze` lives.
    let script = "mkfifo never
        (exec 3> never; id=$(cat id); kill -INT $id; while kill -0 $id; do sleep 1; done) > /dev/null 2>&1 &
        echo $$ > id; exec maze solve never";
    shell(script, &Folder::new()).exits(3).complains("never: interrupted");
}
