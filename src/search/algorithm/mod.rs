//! The one search: breadth first, and cheapest first where moves differ in cost.
//! It knows states, costs and limits, and nothing of tiles, doors or turns.
//!
//! Start at `layers`, which has the loop. `frontier` forms the layers of any `StateSpace`, and with
//! them holds the tie-break and the rule for which goals and errors count. The moves out of a layer
//! wait in `pending`, and those that lie on best routes are kept in `tight`. `runner` expands a
//! layer in batches, and shares a large one among threads.
//!
//! The same loop runs two other orders, on the same spaces. `greedy` finds some route, and `plateau`
//! goes depth-first through a last layer, on moves that `move_cache` keeps.

mod budget;
mod exploration;
mod frontier;
mod greedy;
mod layers;
mod listed;
mod move_cache;
mod order;
mod pending;
mod plateau;
mod queue;
mod quota;
mod runner;
mod samples;
mod space;
mod state_set;
#[cfg(test)]
mod tests;
mod thin;
mod tight;

pub use budget::SearchBudget;
pub use exploration::Exploration;
pub use frontier::Frontier;
pub use greedy::{Greedy, Guide};
pub use layers::{Expansion, Layer, Layers, Verdict, search};
pub use listed::Listed;
pub use move_cache::{MoveCache, StatePath};
pub use order::Edge;
pub use plateau::Plateau;
pub use space::{BatchMoves, DEAD, GoalTest, Halt, Renumbering, StateId, StateSpace, Worker};
pub use state_set::StateSet;
pub use tight::BestEdges;
