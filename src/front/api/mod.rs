//! The public API: thin, stable wrappers over the private stages. Nothing else is exported.

mod diagnostic;
mod level;
mod limits;
mod puzzle;
mod state;

pub use diagnostic::Diagnostic;
pub use level::{Level, Outcome, Solution};
pub use limits::{Limit, Limits, Stopped};
pub use puzzle::Puzzle;
pub use state::{Move, State};

#[cfg(feature = "cli")]
pub use crate::front::cli::{Allocator, run_command_line};
