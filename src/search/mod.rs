//! The one search: breadth first, and cheapest first where moves differ in cost.
//! It knows states, costs and limits, and nothing of tiles, doors or turns.
//!
//! `layers` has the loop. `frontier` forms the layers of any `StateSpace`, and with them holds the
//! tie-break and the rule for which goals and errors count.

mod exploration;
mod frontier;
mod layers;
mod limits;
mod listed;
mod marks;
mod queue;
mod space;
#[cfg(test)]
mod tests;
mod tight;
mod timer;

pub use exploration::Exploration;
pub use frontier::Frontier;
pub use layers::{Expansion, Layer, Layers, Verdict, search};
pub use limits::{Limit, Limits, MemoryPool, Meter, Progress, Stopped};
pub use listed::Listed;
pub use space::{Costs, GoalTest, StateId, StateSpace, Steps};
pub use tight::BestEdges;
pub use timer::Timer;
