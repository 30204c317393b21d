//! Why a move did not happen: it was refused, the rules are at fault, or a limit was met.

use super::fault::Fault;
use crate::base::diagnostic::{Code, Diagnostic, Span, counted};
use crate::base::limits::Limit;
use crate::language::model::{BodyId, Cell, Dir, Level, Reason, Scalar, Symbol};

/// Where a move ended early, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub span: Span,
    pub why: Why,
    /// What the innermost `because` says.
    because: Option<Reason>,
}

/// What ended a move. All but `Fault` and `Limit` only refuse it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    /// The condition of a `require` does not hold.
    Required,
    Wall(Cell),
    OffBoard(Cell),
    NoDoor(Cell, Dir),
    ThinWall(Cell, Dir),
    /// The cell, the heading on arrival, and the side.
    Turn(Cell, Dir, Dir),
    /// This solid piece is on the cell.
    Blocked(Cell, BodyId),
    /// In a `together`, two pieces would pass through each other between these cells.
    Exchanged(Cell, Cell),
    /// The wall that a cell would get, under a piece.
    WallUnder(Cell, Symbol),
    /// `first` finds nothing.
    NothingFits,
    /// The domain of a `min` or a `max` is empty.
    NoMembers,
    /// The variable, and the value that its domain lacks.
    OutsideDomain(usize, Scalar),
    /// A variable would get more values than this.
    PastLimit(usize, usize),
    /// The place, and the length of the list.
    OutOfRange(i64, usize),
    /// `last` finds nothing.
    EmptyList,
    /// A map, and the key that it lacks.
    NoKey(usize, Scalar),
    GroupIsFull(usize),
    /// The cell is a wall, and has no value for this attribute.
    WallLacks(Cell, usize),
    /// A condition of `lose` holds after the move.
    Lost,
    /// The rules have an error.
    Fault(Fault),
    /// The work had to stop, which says nothing of the move. Only `Machine::within` gives this.
    Limit(Limit),
}

/// What stops the step that a `require` has asked about.
#[derive(Clone, Copy)]
pub(super) struct FailedStep {
    /// The `require`.
    pub span: Span,
    pub why: Why,
    /// Whether the `require` asks for more than this step.
    pub is_one_of_several: bool,
}

impl Fault {
    pub fn at(self, span: Span) -> Stop {
        Why::Fault(self).at(span)
    }
}

impl Why {
    pub fn at(self, span: Span) -> Stop {
        Stop { span, why: self, because: None }
    }
}

impl Stop {
    /// Whether the rules simply do not allow the move.
    pub fn is_refusal(&self) -> bool {
        !matches!(self.why, Why::Fault(_) | Why::Limit(_))
    }

    /// Whether the rules have an error.
    pub fn is_fault(&self) -> bool {
        matches!(self.why, Why::Fault(_))
    }

    /// Whether the text of the rules does not show that this could refuse a move: a domain, an
    /// index or a search came up short, and no `because` says that the author knows.
    pub fn is_unforeseen(&self) -> bool {
        use Why::*;
        self.because.is_none()
            && matches!(
                self.why,
                OutsideDomain(..)
                    | PastLimit(..)
                    | OutOfRange(..)
                    | EmptyList
                    | NoKey(..)
                    | NothingFits
                    | NoMembers
            )
    }

    /// Gives it the reason of an enclosing statement, unless an inner one has given its own.
    #[inline]
    pub(super) fn because(self, reason: Option<Reason>) -> Stop {
        Stop { because: self.because.or(reason), ..self }
    }

    /// Whether this attempt at a move seems to have got further than another.
    pub fn is_later_than(&self, other: &Stop) -> bool {
        let progress =
            |stop: &Stop| (stop.why == Why::Lost, stop.span, !matches!(stop.why, Why::OffBoard(_)));
        progress(self) > progress(other)
    }

    /// Makes an error of a refusal. `goal`, `lose` and constants must have a value, and have no move
    /// to refuse.
    pub fn into_fault(self) -> Stop {
        let fault = match self.why {
            Why::Limit(_) => return self,
            Why::Fault(fault) => fault,
            Why::NothingFits => Fault::NothingFits,
            Why::NoMembers => Fault::NoMembers,
            Why::OffBoard(cell) => Fault::OffBoard(cell),
            Why::OutOfRange(place, length) => Fault::OutOfRange { place, length },
            Why::EmptyList => Fault::EmptyList,
            Why::NoKey(map, key) => Fault::NoKey { map, key },
            Why::WallLacks(cell, tag) => Fault::MissingAttribute { cell, tag },
            _ => Fault::Refusal,
        };
        fault.at(self.span)
    }

    /// The text of the `because` that explains a refusal, if it has one.
    pub fn excuse<'l>(&self, level: &'l Level) -> Option<&'l str> {
        if !self.is_refusal() {
            return None;
        }
        Some(&level.rules.reasons[self.because? as usize])
    }

    /// The cause, as a clause: "no door on the W side of (2, 3)", or the text of a `because`.
    pub fn reason(&self, level: &Level) -> String {
        let rules = &level.rules;
        if let Some(excuse) = self.excuse(level) {
            return excuse.trim_end_matches('.').into();
        }
        match self.why {
            Why::Fault(fault) => fault.diagnostic(level, self.span).message,
            Why::Required => "this condition does not hold".into(),
            Why::Wall(cell) => format!("{cell} is a wall"),
            Why::OffBoard(cell) => format!("{cell} is off the board"),
            Why::NoDoor(cell, side) => format!("no door on the {side} side of {cell}"),
            Why::ThinWall(cell, side) => format!("a thin wall on the {side} side of {cell}"),
            Why::Turn(cell, heading, side) => {
                format!(
                    "the turn list of {cell} does not let a piece heading {heading} leave {side}"
                )
            }
            Why::Blocked(cell, body) => match level.piece_name(body) {
                Some(name) => format!("`{name}` is in the way at {cell}"),
                None => format!("{} is in the way at {cell}", level.bodies[body].name.quoted()),
            },
            Why::Exchanged(one, other) => {
                format!("the pieces at {one} and {other} would pass through each other")
            }
            Why::WallUnder(cell, symbol) => {
                format!("a piece is on {cell}, and {} is a wall", symbol.quoted())
            }
            Why::NothingFits => "`first` finds nothing".into(),
            Why::NoMembers => "this domain is empty".into(),
            Why::OutsideDomain(var, value) => {
                let what = match value {
                    Scalar::Cell(cell) if !level.board.contains(cell) => "is off the board",
                    Scalar::Cell(cell) if level.board.is_wall(cell) => "is a wall",
                    _ => "is not in it",
                };
                format!(
                    "`{}` would leave its domain: {} {what}",
                    level.var_name(var),
                    level.write(value)
                )
            }
            Why::PastLimit(var, limit) => {
                format!("`{}` has room for only {}", level.var_name(var), counted(limit, "value"))
            }
            Why::OutOfRange(place, length) => format!("a list of {length} has no place {place}"),
            Why::EmptyList => "an empty list has no `last`".into(),
            Why::NoKey(map, key) => {
                format!("`{}` has no key {}", rules.maps[map].text, level.write(key))
            }
            Why::GroupIsFull(group) => format!("`{}` is at its limit", rules.groups[group].text),
            Why::WallLacks(cell, tag) => {
                format!("the wall at {cell} has no `{}`", rules.tags[tag].text)
            }
            Why::Lost => "it would lose".into(),
            Why::Limit(_) => "a limit was met before the move had ended".into(),
        }
    }

    pub fn diagnostic(&self, level: &Level) -> Diagnostic {
        match self.why {
            Why::Fault(fault) => fault.diagnostic(level, self.span),
            _ => Diagnostic::error(Code::RefusedMove, self.span, self.reason(level)),
        }
    }
}
