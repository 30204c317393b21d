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
        let limits = Limits::default().timeout(Duration::from_secs(10));
        let solution = match level.solve(limits) {
            Outcome::Solved(solution) => solution,
            other => {
                println!("{}: {other:?}\n", level.name());
                continue;
            }
        };

        // A solution is text, so each move is looked up among those that are legal by then.
        let mut state = level.start();
        for text in solution.moves() {
            let legal = state.moves()?;
            let chosen = legal.into_iter().find(|next| next.to_string() == text);
            state = chosen.ok_or("the solution has a move that is not legal")?.make();
        }
        println!("{}: cost {}, ending at\n{state}", level.name(), solution.cost());
    }
    Ok(())
}
