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

/// A value, or else the evaluator must say what happens.
#[inline(always)]
fn or_escape<T>(value: Option<T>) -> Running<T> {
    value.ok_or(Interruption::Escape)
}

#[inline(always)]
fn escape_unless(is_fine: bool) -> Running<()> {
    if is_fine { Ok(()) } else { Err(Interruption::Escape) }
}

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
