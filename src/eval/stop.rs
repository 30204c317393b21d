//! Why a move did not happen: it was refused, or the rules are at fault.

use crate::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::model::{BodyId, Cell, Dir, Level, Set, Symbol};

/// Rounds of all loops and quantifiers together, in one move.
pub const MAX_ROUNDS: u64 = 10_000_000;

/// Choices of parameters, over all moves, in one state.
pub const MAX_CHOICES: u64 = 1_000_000;

/// Where a move ended early, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub span: Span,
    pub why: Why,
}

/// All but `Fault` only refuse the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    Required,
    Wall(Cell),
    OffBoard(Cell),
    NoDoor(Cell, Dir),
    ThinWall(Cell, Dir),
    /// The cell, the heading on arrival, and the side.
    Turn(Cell, Dir, Dir),
    Blocked(Cell, BodyId),
    NothingFits,
    OutsideDomain(usize),
    WallLacks(Cell, usize),
    Lost,
    Fault(Fault),
}

/// An error in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    MissingAttribute(Cell, usize),
    DivisionByZero,
    Overflow,
    NegativeCost(i64),
    NotANumber(Symbol),
    NotOneCharacter(Symbol),
    DiagonalStep(Dir),
    NoHeading,
    EndlessLoop,
    SetTooLarge,
    TooManyMoves,
    /// What would refuse a move, where there is no move to refuse.
    NothingFits,
    OffBoard(Cell),
}

impl Fault {
    pub fn at(self, span: Span) -> Stop {
        Why::Fault(self).at(span)
    }
}

impl Why {
    pub fn at(self, span: Span) -> Stop {
        Stop { span, why: self }
    }
}

impl Stop {
    pub fn is_fault(&self) -> bool {
        matches!(self.why, Why::Fault(_))
    }

    /// Whether this attempt at a move seems to have got further than another.
    pub fn is_later_than(&self, other: &Stop) -> bool {
        let progress =
            |stop: &Stop| (stop.why == Why::Lost, stop.span, !matches!(stop.why, Why::OffBoard(_)));
        progress(self) > progress(other)
    }

    /// For `goal`, `lose` and constants, which must have a value.
    pub fn into_fault(self) -> Stop {
        match self.why {
            Why::NothingFits => Fault::NothingFits.at(self.span),
            Why::OffBoard(cell) => Fault::OffBoard(cell).at(self.span),
            Why::WallLacks(cell, tag) => Fault::MissingAttribute(cell, tag).at(self.span),
            _ => self,
        }
    }

    /// The cause, as a clause: "no door on the W side of (2, 3)".
    pub fn reason(&self, level: &Level) -> String {
        let rules = &level.rules;
        match self.why {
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
            Why::NothingFits => "`first` finds nothing".into(),
            Why::OutsideDomain(var) => format!("`{}` would leave its domain", rules.vars[var].text),
            Why::WallLacks(cell, tag) => {
                format!("the wall at {cell} has no `{}`", rules.tags[tag].text)
            }
            Why::Lost => "it would lose".into(),
            Why::Fault(_) => self.diagnostic(level).message,
        }
    }

    pub fn diagnostic(&self, level: &Level) -> Diagnostic {
        let Why::Fault(fault) = self.why else {
            return Diagnostic::error(Code::RefusedMove, self.span, self.reason(level));
        };
        let (code, message, help): (_, String, String) = match fault {
            Fault::MissingAttribute(cell, tag) => {
                let name = &level.rules.tags[tag].text;
                let help = format!("test `... in {name}` first, or give every tile a `{name}`");
                (Code::MissingAttribute, format!("the cell {cell} has no `{name}`"), help)
            }
            Fault::DivisionByZero => (
                Code::DivisionByZero,
                "division by zero".into(),
                "test that the divisor is not 0 first".into(),
            ),
            Fault::Overflow => (
                Code::Overflow,
                "this result does not fit in 64 bits".into(),
                "keep the numbers smaller, for example with `%`".into(),
            ),
            Fault::NegativeCost(cost) => (
                Code::BadCost,
                format!("this cost is {cost}, and a cost cannot be negative"),
                "write `max(0, ...)`, or raise every cost".into(),
            ),
            Fault::NotANumber(symbol) => (
                Code::NotANumber,
                format!("{} is not a number", symbol.quoted()),
                "test the symbol first, as in `s in '0'..'9'`".into(),
            ),
            Fault::NotOneCharacter(symbol) => (
                Code::NoValue,
                format!(
                    "a range cannot end at {}, which is more than one character",
                    symbol.quoted()
                ),
                "list the symbols in braces: `{'9', '10', '11'}`".into(),
            ),
            Fault::DiagonalStep(dir) => (
                Code::DiagonalStep,
                format!("a step goes N, E, S or W, and this one goes {dir}"),
                "use the domain `dir`, or jump diagonally with `hero = hero + d`".into(),
            ),
            Fault::NoHeading => (
                Code::NoHeading,
                "this piece has no heading yet".into(),
                "give it one at the start, with `facing N`".into(),
            ),
            Fault::EndlessLoop => (
                Code::EndlessLoop,
                format!("one move has looped more than {} times", grouped(MAX_ROUNDS)),
                "make sure that each round changes what the loop tests, or `break`".into(),
            ),
            Fault::SetTooLarge => (
                Code::TooLarge,
                format!("this set has more than {} members", grouped(Set::MAX_LISTED)),
                "use a smaller range".into(),
            ),
            Fault::TooManyMoves => (
                Code::TooManyMoves,
                format!("there are more than {} moves from one state", grouped(MAX_CHOICES)),
                "give the parameters smaller domains, or split the move into several in a row"
                    .into(),
            ),
            Fault::NothingFits => (
                Code::NoValue,
                "`first` finds nothing, and a value is needed here".into(),
                "test with `any(...)` first".into(),
            ),
            Fault::OffBoard(cell) => (
                Code::NoValue,
                format!("{cell} is off the board, and a value is needed here"),
                "test `... not in wall` first".into(),
            ),
        };
        Diagnostic::error(code, self.span, message).help(help)
    }
}
