//! Questions asked of a level: its traps and decisions, whether moves win, and how to improve it.

mod expectations;
mod figures;
mod move_list;
mod verify;

pub use expectations::unmet_expectations;
pub use figures::{Analysis, Survey, analyze};
pub use move_list::{Written, named_level, read_moves};
pub use verify::{Verdict, Verified, verify};
