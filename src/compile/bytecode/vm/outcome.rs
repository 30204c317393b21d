//! What may come of an instruction, besides its result.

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
pub fn or_escape<T>(value: Option<T>) -> Running<T> {
    value.ok_or(Interruption::Escape)
}

#[inline(always)]
pub fn escape_unless(is_fine: bool) -> Running<()> {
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
    pub fn is_refused(self) -> bool {
        self == Ruling::Refused
    }
}

/// Why no instruction follows.
pub enum Ending {
    Return(bool),
    Interrupted(Interruption),
}

impl From<Interruption> for Ending {
    #[inline(always)]
    fn from(interruption: Interruption) -> Ending {
        Ending::Interrupted(interruption)
    }
}
