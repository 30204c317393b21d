//! Exact distances where moves switch things on and off, as in Lights Out.
//!
//! Each move then adds a vector modulo 2, in any order, and a move made twice is undone. So the
//! cheapest way to the goal is the lightest solution of a system of equations. Guards are ignored,
//! which leaves a consistent bound, and one that is exact if there are none.
//!
//! `switches` finds the system in a task, and `distance` solves it.

mod distance;
mod switches;

pub use distance::toggle_bound;
