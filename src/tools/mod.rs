//! What is done with levels besides solving them: reading them from other formats, measuring them,
//! checking a player's moves and making new levels.

pub mod ablation;
pub mod analysis;
mod controls;
pub mod expectations;
pub mod game;
pub mod generate;
pub mod hints;
pub mod identity;
pub mod import;
pub mod load;
pub mod notation;
mod playback;
pub mod redrawing;
pub mod settle;
pub mod verify;
