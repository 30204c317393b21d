//! The one search: breadth first, and cheapest first where moves differ in cost.
//! It knows states, costs and limits, and nothing of tiles, doors or turns.
//!
//! `layers` has the loop. `frontier` forms the layers of any `StateSpace`, and with them holds the
//! tie-break and the rule for which goals and errors count. `team` shares a layer among threads.

mod exploration;
mod frontier;
mod layers;
mod listed;
mod marks;
mod meter;
mod queue;
mod quota;
mod samples;
mod space;
mod team;
#[cfg(test)]
mod tests;
mod thin;
mod tight;

pub use exploration::Exploration;
pub use frontier::{Frontier, NUMBERED_IN_ORDER};
pub use layers::{Expansion, Layer, Layers, Verdict, search};
pub use listed::Listed;
pub use meter::Meter;
pub use space::{GoalTest, Halt, StateId, StateSpace, Steps, Worker};
pub use tight::BestEdges;
