//! A declarative language for logic mazes and grid puzzles, and its solver.
#![allow(dead_code, unused_imports)]

mod check;
mod diagnostic;

mod eval;
mod model;
mod syntax;
