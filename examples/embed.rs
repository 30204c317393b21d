//! Solves the levels of a file through the library, and plays each solution move by move.
//!
//! `cargo run --example embed -- examples/sokoban.maze`

use std::error::Error;
use std::time::Duration;

use mazelang::{Limits, Outcome, Puzzle};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args()
        .nth(1)
        .unwrap_or_else(|| "examples/theseus.maze".into());
    let puzzle = Puzzle::load(path)?;
    for found in puzzle.diagnostics().iter() {
        eprintln!("{found}");
    }

    for level in puzzle.levels() {
        let solution = match level.solve(Limits::default().timeout(Duration::from_secs(10))) {
            Outcome::Solved(solution) => solution,
            other => {
                println!("{}: {other:?}\n", level.name());
                continue;
            }
        };
        let mut state = level.start();
        for text in solution.moves() {
            let legal = state.moves()?;
            state = legal
                .into_iter()
                .find(|next| next.to_string() == text)
                .ok_or("not legal")?
                .make();
        }
        println!("{}: cost {}, ending at\n{state}", level.name(), solution.cost());
    }
    Ok(())
}
