//! The public API: thin, stable wrappers over the private stages. Nothing else is exported.

mod diagnostic;
mod hints;
mod level;
mod limits;
mod outcome;
mod puzzle;
mod state;
mod variable;

pub use diagnostic::Diagnostic;
pub use hints::Hints;
pub use level::Level;
pub use limits::{Limit, Limits, Stopped};
pub use outcome::{Found, Outcome, Solution};
pub use puzzle::Puzzle;
pub use state::{Move, State};
pub use variable::{Value, Variable};

#[cfg(feature = "cli")]
pub use crate::front::cli::{Allocator, run_command_line};
