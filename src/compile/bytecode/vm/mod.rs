//! The register machine that runs bytecode.
//!
//! It has one unpacked state, `live`, on which it makes a move, packs what has changed, and undoes
//! the move. So a move takes time in proportion to what it touches, however large the state is.
//!
//! | File | Job |
//! |---|---|
//! | `machine`, `execute` | Runs routines; carries out one instruction. |
//! | `live` | The state, and all that reads or changes it. |
//! | `lists`, `memos`, `rounds` | Sets and lists; remembered values; the count that ends an endless loop. |

mod execute;
mod lists;
mod live;
mod machine;
mod memos;
mod rounds;

pub use machine::{SuccessorSink, Vm};

use crate::base::limits::Limit;

/// Why a routine did not come to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interruption {
    /// Only the evaluator can answer for this state.
    Escape,
    Limit(Limit),
}

/// A result, unless the routine ends here.
pub type Running<T> = Result<T, Interruption>;

/// What comes of an instruction that may refuse the move.
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub enum Ruling {
    Allowed,
    Refused,
}

impl Ruling {
    #[inline]
    fn is_refused(self) -> bool {
        self == Ruling::Refused
    }
}
