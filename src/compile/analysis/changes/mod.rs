//! Finds the tiles that each cell can come to have, and the members that each set can, so that a
//! state need have room for no others. The answer may have too many, but never too few.
//!
//! It is an abstract interpretation. `sites` goes through the rules once, and notes each statement
//! that changes a tile or a set, with the conditions that hold there. Then `fixpoint` tries every
//! site on every cell that it might reach, with all the tiles found so far, until none adds more.
//!
//! For `if box in hole { box.symbol = '=' }`, the cell is any open one, and the condition leaves
//! those that can be a hole. Only they gain a tile.

mod abstract_value;
mod fixpoint;
mod formula;
mod holders;
mod interpreter;
mod prospects;
mod sites;

pub use fixpoint::Changes;
pub use prospects::{Prospect, Prospects};
