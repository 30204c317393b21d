//! The figures of `analyze`: a level's solutions, difficulty, traps and decisions.

mod decisions;
mod difficulty;
mod distinct;
mod figures;

pub use decisions::decisions;
pub use difficulty::difficulty_of;
pub use distinct::DistinctCount;
#[cfg(test)]
pub use distinct::{distinct_solutions, distinct_solutions_within};
pub use figures::{Analysis, StateFigures, analyze, analyze_watched};
