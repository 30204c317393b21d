//! What `sites` hands on: the statements that change something, and formulas for their operands.
//!
//! Formulas are the result of value numbering. Two expressions get the same one if they must have
//! the same value, so a condition on `box.cell` also says something of a later `box.cell`, unless
//! some piece may have moved in between.

use smallvec::{SmallVec, smallvec};

use super::holders::{Declared, Holder};
use crate::language::model::{Binary, Field, LinkField, Reduction, TileSet, Unary, Value};

/// An index into `Sites::formulas`. Wherever a formula is in scope, it has one value.
pub type FormulaId = usize;

/// How many statements so far may have changed what is read. Two reads of one version give the same.
pub type Version = u32;

/// How a value comes about.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Formula {
    Constant(Value),
    Unknown,
    /// Some member of a set or a list.
    Member(FormulaId),
    /// Something that a holder has been given.
    Held(Holder),
    /// One of `Level::vars`.
    Variable(usize, Version),
    OfPiece(Field, FormulaId, Version),
    OfLink(LinkField, FormulaId),
    SymbolAt(FormulaId, Version),
    Attribute {
        tag: usize,
        cell: FormulaId,
        version: Version,
    },
    Tiles(TileSet, Version),
    Unary(Unary, FormulaId),
    Binary(Binary, FormulaId, FormulaId),
    Reduce(Reduction, FormulaId),
    If {
        condition: FormulaId,
        then: FormulaId,
        otherwise: FormulaId,
    },
    In {
        member: FormulaId,
        set: FormulaId,
    },
    Range(FormulaId, FormulaId),
    Union(FormulaId, FormulaId),
    Difference(FormulaId, FormulaId),
    /// A set or a list of no other values than these, or than their members.
    Holding(Vec<FormulaId>),
}

/// A condition whose outcome is known at some statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Guard {
    pub condition: FormulaId,
    pub holds: bool,
}

/// A statement that changes something, and all that is known where it stands.
pub struct Site {
    pub update: SiteUpdate,
    pub guards: Vec<Guard>,
    /// The `Member`s that the update depends on, the outermost first.
    pub choices: Vec<FormulaId>,
}

/// What a site does.
#[derive(Clone, Copy)]
pub enum SiteUpdate {
    SetSymbol {
        cell: FormulaId,
        symbol: FormulaId,
    },
    Swap(FormulaId, FormulaId),
    /// It turns one cell, or with `None` all.
    Turn(Option<FormulaId>),
    /// A `var` local or a set variable is given a value, which may be a set or a list.
    Hold {
        holder: Holder,
        value: FormulaId,
        is_scalar: bool,
    },
}

/// All the sites of a level.
#[derive(Default)]
pub struct Sites {
    pub formulas: Vec<Formula>,
    pub all: Vec<Site>,
    /// For each holder that is no local, what its variables declare.
    pub declared: Vec<Declared>,
    pub holder_count: usize,
}

impl SiteUpdate {
    pub fn operands(self) -> SmallVec<[FormulaId; 3]> {
        match self {
            Self::SetSymbol { cell: a, symbol: b } | Self::Swap(a, b) => smallvec![a, b],
            Self::Turn(cell) => cell.into_iter().collect(),
            Self::Hold { value, .. } => smallvec![value],
        }
    }
}

impl Formula {
    pub fn operands(&self) -> SmallVec<[FormulaId; 3]> {
        use Formula::*;
        match *self {
            Constant(_) | Unknown | Held(_) | Variable(..) | Tiles(..) => smallvec![],
            Member(a)
            | OfPiece(_, a, _)
            | OfLink(_, a)
            | SymbolAt(a, _)
            | Attribute { cell: a, .. }
            | Unary(_, a)
            | Reduce(_, a) => smallvec![a],
            Binary(_, a, b)
            | In { member: a, set: b }
            | Range(a, b)
            | Union(a, b)
            | Difference(a, b) => smallvec![a, b],
            If { condition, then, otherwise } => smallvec![condition, then, otherwise],
            Holding(ref parts) => parts[..].into(),
        }
    }
}
