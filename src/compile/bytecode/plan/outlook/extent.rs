//! What an outlook is made of: the risks of working a value out, and the extent of that value.

use crate::language::model::{Body, Scalar, Set, Value};

/// A constant set of cells with more members is not searched for its greatest coordinate.
const MOST_MEMBERS_MEASURED: u64 = 4096;
/// Arithmetic whose result is no further from 0 cannot overflow.
pub const SAFE_MAGNITUDE: u64 = 1 << 62;

/// What may happen while an expression is worked out.
#[derive(Clone, Copy, Default)]
pub struct Risks {
    pub may_refuse: bool,
    /// Whether it may be an error, other than by taking too many rounds.
    pub may_fault: bool,
    /// The most rounds that the evaluator counts for it.
    pub rounds: u64,
}

/// What is known of a value, or of the members of a set or a list.
#[derive(Clone, Copy)]
pub struct Extent {
    /// No number, and no coordinate of a cell, is further from 0.
    pub magnitude: u64,
    /// The most members that it has.
    pub members: u64,
    /// Whether no number is negative.
    pub is_natural: bool,
    /// Whether a piece is sure to be on the board.
    pub is_present: bool,
    /// A bit for each of the first of `Rules::piece_vars` that a piece is sure to have.
    pub own_vars: u64,
}

#[derive(Clone, Copy)]
pub struct Outlook {
    pub risks: Risks,
    pub extent: Extent,
}

impl Risks {
    pub const ANY: Risks = Risks { may_refuse: true, may_fault: true, rounds: u64::MAX };

    /// Whether nothing can show that the expression was worked out, or that it was not.
    pub fn are_none(self) -> bool {
        !self.may_refuse && !self.may_fault && self.rounds == 0
    }

    pub fn include(&mut self, other: Risks) {
        self.may_refuse |= other.may_refuse;
        self.may_fault |= other.may_fault;
        self.rounds = self.rounds.saturating_add(other.rounds);
    }

    /// Those of a loop that has this body.
    pub fn repeated(self, times: u64) -> Risks {
        Risks { rounds: self.rounds.saturating_add(1).saturating_mul(times), ..self }
    }
}

impl Extent {
    pub const UNKNOWN: Extent = Extent {
        magnitude: u64::MAX,
        members: u64::MAX,
        is_natural: false,
        is_present: false,
        own_vars: 0,
    };
    /// That of a collection with no members, which changes nothing that it is joined to.
    pub const EMPTY: Extent =
        Extent { magnitude: 0, members: 0, is_natural: true, is_present: true, own_vars: u64::MAX };

    pub fn natural(magnitude: u64) -> Extent {
        Extent { magnitude, members: 1, ..Extent::EMPTY }
    }

    pub fn of_scalar(scalar: Scalar) -> Extent {
        match scalar {
            Scalar::Int(number) => {
                Extent { is_natural: number >= 0, ..Extent::natural(number.unsigned_abs()) }
            }
            Scalar::Cell(cell) => {
                let lines = cell.row.unsigned_abs().max(cell.col.unsigned_abs());
                Extent::natural(lines.max(cell.floor.unsigned_abs()))
            }
            Scalar::Piece(..) => Extent { own_vars: 0, ..Extent::natural(0) },
            _ => Extent::natural(0),
        }
    }

    /// That of one piece that is on the board.
    pub fn of_body(body: &Body) -> Extent {
        let own_vars = body.vars.iter().fold(0, |all, own| all | bit_of(own.piece_var));
        Extent { own_vars, ..Extent::natural(0) }
    }

    /// Whether a piece is sure to have a variable.
    pub fn has_variable(self, piece_var: usize) -> bool {
        self.own_vars & bit_of(piece_var) != 0
    }

    pub fn of_value(value: &Value) -> Extent {
        match value {
            Value::Set(set) => Extent::of_set(set),
            _ => Extent::of_all(value.members()),
        }
    }

    pub fn of_set(set: &Set) -> Extent {
        let of_members = match set.as_ints() {
            Some((low, high)) => Extent::of_all([Scalar::Int(low), Scalar::Int(high)]),
            None if set.len() <= MOST_MEMBERS_MEASURED => Extent::of_all(set.iter()),
            None => Extent::UNKNOWN,
        };
        Extent { members: set.len(), ..of_members }
    }

    pub fn of_all(members: impl IntoIterator<Item = Scalar>) -> Extent {
        members
            .into_iter()
            .map(Extent::of_scalar)
            .fold(Extent::EMPTY, Extent::joined)
    }

    /// That of a value that is one of the two.
    pub fn or(self, other: Extent) -> Extent {
        Extent {
            magnitude: self.magnitude.max(other.magnitude),
            members: self.members.max(other.members),
            is_natural: self.is_natural && other.is_natural,
            is_present: self.is_present && other.is_present,
            own_vars: self.own_vars & other.own_vars,
        }
    }

    /// That of a collection with the members of both.
    pub fn joined(self, other: Extent) -> Extent {
        Extent { members: self.members.saturating_add(other.members), ..self.or(other) }
    }

    pub fn member(self) -> Extent {
        Extent { members: 1, ..self }
    }
}

/// The bit of `Extent::own_vars` for a variable, or 0 if it comes too late to have one.
fn bit_of(piece_var: usize) -> u64 {
    if piece_var < u64::BITS as usize { 1 << piece_var } else { 0 }
}
