//! The one state that the machine works on.
//!
//! Every change goes through `state`, which logs it, so that it can be packed and undone. `pieces`
//! and `tiles` have the tables of those parts, and `versions` says when each part last changed.
//! `motion`, `collisions`, `members`, `edits` and `variables` carry out the language's statements,
//! and `ways` and `flood` go from cell to cell. `packing` goes to and from packed states.

mod collisions;
mod edits;
mod flood;
mod members;
mod motion;
mod packing;
mod pieces;
mod state;
mod tiles;
mod variables;
mod versions;
mod ways;

pub use flood::FloodSearch;
pub use motion::MayBePushed;
pub use packing::Packer;
pub use state::LiveState;
pub use versions::StateVersion;
