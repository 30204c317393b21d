//! How levels, states and answers are shown.
//!
//! `scene` settles what a state looks like, `play` how a player asks for a move, and `render` writes
//! both in each format.

pub mod play;
pub mod render;
pub mod scene;
