//! A *kernel* is a task as code with no branch but its loops, each instruction of which works on a batch of
//! packed states. A *number* has a value in each lane of the batch; a *flag* has a bit.
//!
//! A kernel never changes, so threads can share one. Each has its own `Interpreter`.

mod emit;
mod flood;
mod operand;
mod run;
mod sort;

pub use emit::Successors;
pub use operand::LANES;
pub use run::{Interpreter, RoutineOutput};
