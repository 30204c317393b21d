//! The one state that the machine works on.
//!
//! Every change goes through `state`, which logs it, so that it can be packed and undone. `pieces`,
//! `tiles` and `variables` hold the three parts, and `versions` says when each last changed.
//! `motion`, `members` and `edits` carry out the language's statements, as the evaluator's files of
//! like names do. `packing` goes to and from packed states.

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
