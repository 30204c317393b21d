//! Holds the figures of `analyze` against the published order of sets of levels that rise in
//! difficulty.
//!
//! The levels belong to their authors, so it is given the folder that has them:
//! `cargo bench --bench difficulty -- FOLDER`.

mod correlation;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use correlation::spearman;

/// A level with more states than this is left out.
const MOST_STATES: u64 = 1_000_000;
/// The fields of an analysis that are compared.
const FIGURES: [&str; 4] = ["difficulty", "cost", "decisions", "states"];

struct PublishedSet {
    name: &'static str,
    /// A `.maze` file, or else boards of Sokoban.
    file: &'static str,
    /// Whether the model and its constants were chosen without a look at this set.
    is_held_out: bool,
}

const SETS: [PublishedSet; 7] = [
    PublishedSet { name: "Microban", file: "microban.txt", is_held_out: false },
    PublishedSet { name: "Bloxorz", file: "bloxorz.maze", is_held_out: false },
    PublishedSet { name: "Microban II", file: "microban2.txt", is_held_out: true },
    PublishedSet { name: "Sasquatch", file: "sasquatch.txt", is_held_out: true },
    PublishedSet { name: "Rush Hour's cards", file: "rush-hour-cards.maze", is_held_out: true },
    PublishedSet { name: "Minotaur mazes", file: "minotaur.maze", is_held_out: true },
    PublishedSet { name: "Alice mazes", file: "alice.maze", is_held_out: true },
];

/// Any two levels agree or disagree wholly with an order, so they show nothing.
const FEWEST_LEVELS: usize = 3;

fn main() {
    // Cargo adds `--bench` to the arguments.
    let folder = std::env::args_os().skip(1).find(|argument| argument != "--bench");
    let Some(folder) = folder.map(PathBuf::from) else {
        let files = SETS.map(|set| set.file).join(", ");
        println!("Name a folder with some of these files: {files}");
        return;
    };

    println!("Spearman's rank correlation with the published order");
    let headings = FIGURES.map(|figure| format!("{figure:>12}")).concat();
    println!("{:30}{:>6}{:>11}{headings}", "", "used", "too large");
    for set in &SETS {
        let part = if set.is_held_out { "held out" } else { "tuned on" };
        let path = folder.join(set.file);
        let row = if path.exists() { compare(&analyses(&path)) } else { " no such file".into() };
        println!("{:20}{part:10}{row}", set.name);
    }
}

/// The analysis of each level of a file, in their order.
fn analyses(levels: &Path) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_maze"));
    command.args(["analyze", "--json", "--max-states", &MOST_STATES.to_string()]);
    if levels.extension().is_none_or(|ending| ending != "maze") {
        command.args(["--rules", "sokoban"]);
    }
    let output = command.arg(levels).output().expect("`maze` must start");
    let text = String::from_utf8(output.stdout).expect("JSON is UTF-8");
    // The exit code 3 only says that some level met the limit.
    assert!(matches!(output.status.code(), Some(0 | 3)), "`analyze` failed: {text}");
    text.lines()
        .map(|line| serde_json::from_str::<Value>(line).expect("each line is JSON"))
        .filter(|record| record["type"] == "analysis")
        .collect()
}

/// A row of the table. All the figures are judged on the same levels.
fn compare(analyses: &[Value]) -> String {
    let (used, left_out): (Vec<_>, Vec<_>) = analyses
        .iter()
        .partition(|analysis| analysis["difficulty"].is_number());
    for analysis in &left_out {
        assert_eq!(analysis["limit"], "states", "only a large level may lack it: {analysis}");
    }

    let mut row = format!("{:6}{:11}", used.len(), left_out.len());
    if used.len() < FEWEST_LEVELS {
        return row;
    }
    let places: Vec<f64> = (0..used.len()).map(|place| place as f64).collect();
    for figure in FIGURES {
        let values: Vec<f64> = used
            .iter()
            .map(|analysis| analysis[figure].as_f64().expect("a rated level has every figure"))
            .collect();
        row += &format!("{:12.2}", spearman(&places, &values));
    }
    row
}
