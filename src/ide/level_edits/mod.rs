//! The edits that draw, import or improve a level, and those of the list of levels, of `expect` lines
//! and of sprites.
//!
//! `canvas` and `improve` decide what a level should become. `rewrite` finds the smallest change to
//! the author's text that says so.

pub mod canvas;
pub mod import;
pub mod improve;
pub mod list;
mod passage;
pub mod restate;
mod rewrite;
pub mod sprites;
