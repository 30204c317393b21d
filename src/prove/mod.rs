//! Lower bounds on the cost that remains, and dead states, derived from a level's task.
//!
//! 1. `ground` splits each operator into *cases*, in which it is plain what changes.
//! 2. `tokens` rewrites those as a `Sketch`: kinds of token, and rules that shift them from place
//!    to place. Every true move is one of its rules, but it allows more. It guesses what keeps its
//!    number and what keeps apart, and uses only those guesses that `proof` accepts.
//! 3. `tables` projects the sketch onto a *pattern* of a few tokens, where a condition on any
//!    other may go either way, and searches that backwards from the goal.
//! 4. `ladder` decides which tables are worth their cost, and `bound` combines them.
//!
//! Every step only adds moves and goals, or makes moves cheaper, so each bound is consistent.
//! A state in which the rules may have an error counts as a goal, so no bound hides one.
//! Every decision is made by counts and never by the clock, so runs repeat.

mod bound;
mod ground;
mod groups;
mod judge;
mod ladder;
mod proof;
mod survey;
mod tables;
mod tokens;

pub use ladder::{Ladder, Progress};
pub use survey::stranded_piece;
