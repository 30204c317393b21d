//! Splits a task's operators and its goal into cases, by asking about the state until the answer
//! is plain. What is left undecided is taken to hold, so the cases cover every true move.

mod cases;
mod cone;
mod knowledge;
mod question;

pub use cases::{Case, Grounder};
pub use cone::{Spent, values_of};
