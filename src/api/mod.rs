//! The public API: thin, stable wrappers over the private stages.

mod diagnostic;
mod level;
mod puzzle;
mod state;

pub use diagnostic::Diagnostic;
pub use level::{Level, Limits, Outcome, Solution};
pub use puzzle::Puzzle;
pub use state::{Move, State};
