//! The edits that draw, import or improve a level.
//!
//! `canvas` and `improve` decide what a level should become. `rewrite` finds the smallest change to
//! the author's text that says so.

pub mod canvas;
pub mod import;
pub mod improve;
mod rewrite;
