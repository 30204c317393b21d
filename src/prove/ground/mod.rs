//! From a task to a *grounded task*, in which a move or a condition is a list of cases.
//!
//! A task says what a move does with a circuit, which is quick to run and hard to reason about.
//! Grounding splits the states into *cases*, by asking questions about their slots until it is
//! plain which slot goes from which value to which. It knows no syntax, so two wordings with one
//! meaning get the same cases.
//!
//! What is left undecided is taken to hold. So the cases cover every true move, and perhaps more.
//!
//! `grounded_task` is what the other stages read. `grounder` makes its cases, as the leaves of a
//! tree in which each node is some `knowledge` and each branch is an answer to a `question`.
//!
//! Invariants and counts need every slot's changes at once, and so read a `coarse` form: the
//! `transitions` of the moves and the `ends`, whose `leaves` are each a `region` of states.

mod budget;
mod case;
mod coarse;
mod cone;
mod ends;
mod grounded_task;
mod grounder;
mod knowledge;
mod leaves;
mod numbers;
#[cfg(test)]
mod print;
mod question;
mod region;
mod supposition;
mod tabulation;
#[cfg(test)]
mod tests;
mod transition;
mod transitions;
mod valuation;

pub use budget::{OutOfSteps, StepBudget};
pub use case::{GroundCase, GroundMoves};
pub use coarse::CoarseGrounder;
pub use grounded_task::GroundedTask;
pub use grounder::MOST_GOAL_CASES;
pub use region::{Emptied, StateRegion};
pub use transition::{Assignment, SlotTransition, ValueMap};
pub use transitions::Fineness;
