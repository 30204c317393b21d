//! A *kernel* is a task as code with no branch but its loops, each instruction of which works on a batch of
//! packed states. A *number* has a value in each lane of the batch; a *flag* has a bit.
//!
//! A kernel never changes, so threads can share one. Each has its own `Registers`.

mod emit;
mod flood;
mod instruction;
mod operand;
mod run;
mod sort;

pub use emit::{Emit, Flip, Successors};
pub use instruction::{Compute, Instruction, Jump, Kernel, Logic, Routine, SmallTable};
pub use operand::LANES;
pub use run::{Ran, Registers};
