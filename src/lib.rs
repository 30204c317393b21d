//! A declarative language for logic mazes and grid puzzles, and its solver.
//!
//! A [`Puzzle`] is a checked `.maze` file. Each [`Level`] can be solved, or played move by move
//! from its start [`State`], with [`Hints`].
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
//!
//! # Features
//!
//! These are on by default. With none, the crate asks nothing of an operating system.
//!
//! - `system`: `Puzzle::load` and `Limits::timeout`, which need files and a clock.
//! - `cli`: the `maze` command.
//! - `lsp`: its language server, `maze lsp`.
//!
//! The feature `playground` is off by default. It puts the browser playground inside the command.
#![warn(missing_docs)]
// Much of the core is private and serves only front ends, so only the full build can tell what is
// unused.
#![cfg_attr(not(all(feature = "lsp", feature = "web")), allow(dead_code, unused_imports))]
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)
)]

// The core. `clippy.toml` keeps files, clocks, threads and printing out of it.
mod base;
mod compile;
mod ide;
mod language;
mod present;
mod prove;
mod search;
mod solve;
mod tools;

mod front;

#[cfg(test)]
mod tests;

pub use front::api::*;
