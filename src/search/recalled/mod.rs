//! A storage for a series of levels that have one setting, such as the generator's candidates.
//!
//! A small change of a board leaves the moves of most states as they were. So the evaluator works
//! out a state's moves once, and they are kept with their *premises*: what it has asked of the
//! board, and the answers. They serve on every later board on which those premises hold, and nothing
//! is compiled at all.

mod facts;
mod memory;
mod space;

pub use memory::MoveMemory;
pub use space::{Outset, Recalled, Toil};
