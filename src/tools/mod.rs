//! What is done with levels besides solving them: reading them from other formats, measuring them
//! and making new ones.

pub mod analysis;
pub mod generate;
pub mod import;
pub mod load;
