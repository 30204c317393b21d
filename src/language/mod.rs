//! What a `.maze` file means.
//!
//! `syntax` parses it, `check` turns the tree into the levels of `model`, and `eval` makes moves on
//! them. Nothing here knows how a level is compiled or searched.

pub mod check;
pub mod eval;
pub mod model;
pub mod syntax;
