//! The register machine that runs bytecode.
//!
//! It has one unpacked state, `live`, on which it makes a move, packs what has changed, and undoes
//! the move. So a move takes time in proportion to what it touches, however large the state is.
//!
//! | File | Job |
//! |---|---|
//! | `machine`, `execute`, `listing` | Runs routines; carries out one instruction; those that make lists. |
//! | `live` | The state, and all that reads or changes it. |
//! | `lists`, `memos`, `rounds` | Sets and lists; remembered values; the count that ends an endless loop. |

mod execute;
mod listing;
mod lists;
mod live;
mod machine;
mod memos;
mod outcome;
mod rounds;

pub use machine::{SuccessorSink, Vm};
pub use outcome::Interruption;
