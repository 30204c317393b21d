//! A declarative language for logic mazes and grid puzzles, and its solver.
#![allow(dead_code, unused_imports)]

mod analysis;
mod check;
mod cli;
mod diagnostic;
mod disk;
mod eval;
mod graph;
mod import;
mod lower;
mod model;
mod render;
mod search;
mod solve;
mod syntax;

pub use cli::run_command_line;
