//! Proves that a renaming is a symmetry, in every state that the layout can hold.
//!
//! It must keep the goal, the errors and the states that the task does not know, and map the
//! operators one to one onto operators with the same guards, costs and effects. `comparison` shows
//! each of those, by reading the circuit as `formulas` and bringing them to `forms`. It is told
//! which operators are likely partners, but takes nothing on trust. Before all that,
//! `cofactors` rewrites the circuit so that more of what is equal looks alike.

mod cofactors;
mod comparison;
mod forms;
mod formulas;
mod proof;

pub use cofactors::with_cofactors;
pub use proof::{Interrupted, SymmetryChecker};
