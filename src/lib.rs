//! A declarative language for logic mazes and grid puzzles, and its solver.
//!
//! A [`Puzzle`] is a checked `.maze` file. Each [`Level`] can be solved, or played move by move
//! from its start [`State`].
//!
//! ```
//! use mazelang::{Limits, Outcome, Puzzle};
//!
//! let text = "
//!     tile '.'
//!     piece hero
//!     move walk(d: dir) { step hero d }
//!     grid 2 x 2 of '.'
//!     start (1, 1)
//!     goal (2, 2)
//! ";
//! let puzzle = Puzzle::parse("square.maze", text);
//! assert!(puzzle.diagnostics().is_empty());
//!
//! let Outcome::Solved(best) = puzzle.levels()[0].solve(Limits::default()) else { panic!() };
//! assert_eq!(best.moves().collect::<Vec<_>>(), ["walk(E)", "walk(S)"]);
//! ```
#![warn(missing_docs)]

mod analysis;
mod api;
mod check;
mod cli;
mod clock;
mod diagnostic;
mod disk;
mod eval;
#[cfg(test)]
mod fuzz;
mod graph;
mod import;
mod load;
mod lower;
mod lsp;
mod model;
mod render;
mod search;
mod solve;
mod syntax;

pub use api::{Diagnostic, Level, Limits, Move, Outcome, Puzzle, Solution, State};
pub use cli::run_command_line;
pub use search::{Limit, Stopped};
