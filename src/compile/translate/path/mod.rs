//! The paths of a symbolic execution: the state on each, and how they narrow, split, loop and join.
//! This layer is the control flow of the rules, with closures in place of their syntax.

mod locals;
mod loops;
mod paths;
mod scopes;
mod state;

pub use loops::{Loop, LoopTest, LoopTranslator, Unrolling};
pub use paths::Paths;
pub use state::{MotionStamp, SymbolicState};
