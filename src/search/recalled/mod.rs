//! A storage for a series of levels that have one setting, such as the generator's candidates.
//!
//! A small change of a board leaves most moves of most states as they were. So the evaluator makes a
//! move once, and what came of it is kept as a *ruling*, with its *premises*: what the evaluator has
//! asked of the board, and the answers. A ruling serves on every later board on which its premises
//! hold, and nothing is compiled at all.

mod conditions;
mod facts;
mod memory;
mod recaller;
mod space;

pub use memory::MoveMemory;
pub use recaller::{Outset, Toil};
pub use space::Recalled;
