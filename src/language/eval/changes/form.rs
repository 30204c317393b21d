//! Expressions with every call written out, and every local replaced by what it stands for.

use smallvec::{SmallVec, smallvec};

use crate::language::model::{Binary, Field, LinkField, Reduction, TileSet, Unary, Value};

/// An index into the list of forms. Wherever one is in sight, it has one value.
pub type Id = usize;

/// How many statements so far may have changed what is read. Two reads of one thing at one time
/// give the same.
pub type Time = u32;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    Constant(Value),
    Unknown,
    /// Some member of a set or a list.
    Member(Id),
    /// Something that a `var` local has been given.
    Held(usize),
    Variable(usize, Time),
    OfPiece(Field, Id, Time),
    OfLink(LinkField, Id),
    SymbolAt(Id, Time),
    Attribute(usize, Id, Time),
    Tiles(TileSet, Time),
    Unary(Unary, Id),
    Binary(Binary, Id, Id),
    Reduce(Reduction, Id),
    If(Id, Id, Id),
    In(Id, Id),
    Range(Id, Id),
    Union(Id, Id),
    Difference(Id, Id),
    /// A set or a list of no other values than these, or than their members.
    Holding(Vec<Id>),
}

/// A condition, and what it came to.
pub type Guard = (Id, bool);

/// A statement that changes something, and all that is known where it stands.
pub struct Site {
    pub change: Change,
    pub guards: Vec<Guard>,
    /// The `Member`s that the change depends on, the outermost first.
    pub choices: Vec<Id>,
}

#[derive(Clone, Copy)]
pub enum Change {
    Assign {
        cell: Id,
        symbol: Id,
    },
    Swap(Id, Id),
    /// Of one cell, or of all.
    Turn(Option<Id>),
    /// A `var` local or a set variable is given a value, or if not `is_one`, a set or a list.
    Hold {
        holder: usize,
        value: Id,
        is_one: bool,
    },
}

impl Change {
    pub fn operands(self) -> SmallVec<[Id; 3]> {
        match self {
            Change::Assign { cell: a, symbol: b } | Change::Swap(a, b) => smallvec![a, b],
            Change::Turn(cell) => cell.into_iter().collect(),
            Change::Hold { value, .. } => smallvec![value],
        }
    }
}

impl Form {
    pub fn operands(&self) -> SmallVec<[Id; 3]> {
        use Form::*;
        match *self {
            Constant(_) | Unknown | Held(_) | Variable(..) | Tiles(..) => smallvec![],
            Member(a)
            | OfPiece(_, a, _)
            | OfLink(_, a)
            | SymbolAt(a, _)
            | Attribute(_, a, _)
            | Unary(_, a)
            | Reduce(_, a) => smallvec![a],
            Binary(_, a, b) | In(a, b) | Range(a, b) | Union(a, b) | Difference(a, b) => {
                smallvec![a, b]
            }
            If(a, b, c) => smallvec![a, b, c],
            Holding(ref parts) => parts[..].into(),
        }
    }
}
