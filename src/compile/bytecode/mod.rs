//! *Bytecode* is a level's rules as code for a register machine, with real loops and branches. It
//! takes one state at a time, and runs whatever the kernel cannot: rules that are too large to
//! unroll, states that are too wide, and the states in which a kernel's loop goes on for too long.
//!
//! | Part | Job |
//! |---|---|
//! | `word`, `domains` | Values as numbers; their ranks in the domains of variables. |
//! | `program`, `watch` | The instruction set; the parts of a state that a memo depends on. |
//! | `plan` | Finds, on the normal form, the work that need be done only once, or not at all. |
//! | `codegen` | Writes the instructions. |
//! | `vm` | Runs them on packed states. |
//!
//! Bytecode words no error. Where the rules have one, or a value outgrows its word, it *escapes*,
//! and the evaluator takes the whole state. To escape is therefore always safe. What is never safe
//! is to come through where the evaluator would not, so work is skipped only if it is shown that it
//! can have no error, and the rounds that it would have taken still count towards an endless loop.

mod codegen;
mod domains;
mod plan;
mod program;
mod vm;
mod watch;
mod word;

pub use codegen::compile;
pub use plan::has_few_choices;
pub use program::Bytecode;
pub use vm::{Interruption, SuccessorSink, Vm};
