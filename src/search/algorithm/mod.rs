//! The one search: breadth first, and cheapest first where moves differ in cost.
//! It knows states, costs and limits, and nothing of tiles, doors or turns.
//!
//! `layers` has the loop. `frontier` forms the layers of any `StateSpace`, and with them holds the
//! tie-break and the rule for which goals and errors count. `runner` shares a layer among threads.

mod budget;
mod exploration;
mod frontier;
mod layers;
mod listed;
mod marks;
mod queue;
mod quota;
mod runner;
mod samples;
mod space;
#[cfg(test)]
mod tests;
mod thin;
mod tight;

pub use budget::SearchBudget;
pub use exploration::Exploration;
pub use frontier::Frontier;
pub use layers::{Expansion, Layer, Layers, Verdict, search};
pub use listed::Listed;
pub use space::{GoalTest, Halt, StateId, StateSpace, Steps, Worker};
pub type Meter<'l> = SearchBudget<'l>;
pub use tight::BestEdges;
