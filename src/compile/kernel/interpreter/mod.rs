//! Runs a kernel on batches of packed states.
//!
//! `dispatch` has the loop over instructions. `lanewise` runs those that work out a number or a
//! flag, `flood` finds where a piece can walk, and `emit` writes the successors of a move.

mod dispatch;
mod emit;
mod flood;
mod lanewise;
mod operand;
mod sort;
mod successors;

pub use dispatch::{Interpreter, RoutineOutput};
pub use operand::LANES;
pub use successors::Successors;
