//! Splits a task's operators and its goal into cases, by asking about the state until the answer
//! is plain. What is left undecided is taken to hold, so the cases cover every true move.

mod case;
mod cone;
mod grounder;
mod knowledge;
mod question;

pub use case::{Case, Moves};
pub use cone::{Spent, values_of};
pub use grounder::{Grounder, MOST_GOAL_CASES};
