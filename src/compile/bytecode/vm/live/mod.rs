//! The one state that the machine works on.
//!
//! Every change goes through `state`, which logs it, so that it can be packed and undone. `pieces`,
//! `tiles` and `domains` have the tables of its three parts, and `versions` says when each last
//! changed. `motion`, `members`, `edits` and `variables` carry out the language's statements.
//! `packing` goes to and from packed states.

mod domains;
mod edits;
mod members;
mod motion;
mod packing;
mod pieces;
mod state;
mod tiles;
mod variables;
mod versions;

pub use packing::Packer;
pub use state::LiveState;
pub use versions::StateVersion;
