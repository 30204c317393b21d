//! The generator in words, which the command and the playground share.

mod level;
mod summary;

pub use level::{freedom_in_words, merits, missed_cost};
pub use summary::{Summary, progress};
