//! Questions asked of a level: its traps and decisions, whether moves win, and how to improve it.

mod controls;
pub mod decisions;
mod expectations;
mod figures;
mod game;
mod letters;
mod move_list;
mod verify;

pub use expectations::unmet_expectations;
pub use figures::{Analysis, Survey, analyze};
pub use game::{Game, MOST_MOVES, MOST_STATES, Position, Refusal};
pub use letters::spell;
pub use move_list::{named_level, read_moves};
pub use verify::{Verdict, Verified, verify};
