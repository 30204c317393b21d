//! The variables of one level. A map has one for each key, and a piece one for each in its block,
//! so that the stages after `check` know only one sort of variable.

use std::ops::Range;

use super::rules::Expr;
use super::rules::Family;
use super::state::BodyId;
use super::value::{Scalar, Set, Value};

/// A variable of the state, with its domain and its start value worked out for this level.
#[derive(Clone, Debug)]
pub struct Variable {
    pub origin: VarOrigin,
    pub kind: VarKind,
    pub domain: Set,
    pub start: Value,
}

/// What the line of a plain variable reads from the board or the pieces, as in `var fire = spark`.
#[derive(Clone, Debug)]
pub struct DerivedVar {
    /// An index into `Level::vars`.
    pub var: usize,
    /// This and `start` are `None` if they read neither.
    pub domain: Option<Expr>,
    pub start: Option<Expr>,
}

/// Any other constant that reads the board or the pieces, as in `opens = bridge`. What was made of it
/// cannot be made again, so a lesser level is sound only if its value still serves.
#[derive(Clone, Debug)]
pub struct FrozenConstant {
    pub expr: Expr,
    pub locals: Vec<Scalar>,
    pub value: Value,
    /// A domain serves even if it is wider than it need be.
    pub is_domain: bool,
}

impl DerivedVar {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.domain.iter().chain(&self.start)
    }
}

impl Variable {
    /// `index` is its place in `Level::vars`.
    pub fn name(&self, index: usize) -> VarName {
        match self.origin {
            VarOrigin::Plain => VarName::Plain(index),
            VarOrigin::Map { map, .. } => VarName::Keyed(Family::Map(map)),
            VarOrigin::Piece { piece_var, .. } => VarName::Keyed(Family::PieceVar(piece_var)),
        }
    }
}

/// The variables that one name stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum VarName {
    Plain(usize),
    Keyed(Family),
}

/// What a variable holds of its domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VarKind {
    /// One value.
    Scalar,
    /// Any number of different values.
    Set,
    /// From `shortest` to `longest` values, in order.
    List { shortest: usize, longest: usize },
}

/// What declares a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VarOrigin {
    /// A `var` line of its own. Its index in `Rules::vars` is that in `Level::vars`.
    Plain,
    /// `map` is an index into `Rules::maps`.
    Map { map: usize, key: Scalar },
    /// `piece_var` is an index into `Rules::piece_vars`.
    Piece { body: BodyId, piece_var: usize },
}

/// A map, with its keys worked out for this level. All its variables have one kind and domain.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub keys: Set,
    /// The indexes in `Level::vars` of the keys' variables, in the keys' order.
    pub vars: Range<usize>,
}

impl Map {
    /// The most keys that a map may have.
    pub const MAX_KEYS: u64 = 1 << 16;
}

/// One of a piece's variables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnVar {
    /// An index into `Rules::piece_vars`.
    pub piece_var: usize,
    /// An index into `Level::vars`.
    pub var: usize,
}
