//! The figures of `analyze`: a level's traps and decisions, and the moves that it needs.

mod decisions;
mod difficulty;
mod figures;

pub use decisions::decisions;
pub use difficulty::{difficulty, difficulty_of};
pub use figures::{Analysis, StateFigures, WithoutMove, analyze};
