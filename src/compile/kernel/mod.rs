//! A *kernel* is a task as code for a small vector processor. Each instruction works on a whole
//! batch of packed states, one in each *lane*, and the code has no branch but its loops. A *number*
//! has a value in each lane of the batch, and a *flag* has a bit.
//!
//! `instruction` is the instruction set, `codegen` makes the code, and `interpreter` runs it.
//! A kernel never changes, so threads can share one. Each has its own `Interpreter`.

mod codegen;
mod instruction;
mod interpreter;

pub use codegen::compile;
#[cfg(test)]
pub use instruction::Instruction;
pub use instruction::{Kernel, Routine};
pub use interpreter::{Interpreter, LANES, RoutineOutput, Successors};
