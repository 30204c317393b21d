//! What every stage may use, and what knows nothing of puzzles.

pub mod bits;
pub mod costs;
pub mod diagnostic;
pub mod limits;
pub mod processor;
pub mod search_thresholds;
pub mod unicode;
