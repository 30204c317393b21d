//! Pattern databases over any slots: variables, the entries of lists, the members of sets, tiles,
//! single pieces and the tick. They serve where there are no tokens to follow, as when things are
//! used up, or one move shifts many at once.
//!
//! 1. `features` lists what a pattern can be made of: slots, or values that move among slots.
//! 2. `compile::project` turns the task into one on abstract states, in which every true move is
//!    still possible, and every goal or hazard is still a goal.
//! 3. `abstract_graph` finds the abstract states that the start leads to, with `runner` to work out
//!    the circuit, and `distances` runs the search backwards over the edges. That makes a `table`.
//! 4. `climb` grows a pattern, a feature at a time, while the forecast says that it gains, and
//!    `flaws` suggests which. `source` drives that, as far as its `funds` go, and `collection`
//!    combines the tables.
//!
//! Only the second and third steps bear on whether a bound is right. Any pattern gives a consistent
//! one, so the others are free to guess.

mod abstract_graph;
mod climb;
mod collection;
mod distances;
mod features;
mod flaws;
mod funds;
mod key_numbers;
mod runner;
mod sorts;
mod source;
mod table;

#[cfg(test)]
pub use abstract_graph::TableAllowance;
pub use source::ProjectionSource;
#[cfg(test)]
pub use table::ProjectionTable;
