//! Walls that are there only while a condition holds. To a `Board` they are all open.

use crate::language::model::geometry::{Cell, Dir};
use crate::language::model::value::Symbol;

/// A `wall if`, of a tile or an edge. All that have the same one shut at the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gate {
    /// An index into `Rules::gates`.
    pub condition: usize,
    /// What `symbol` is in the condition.
    pub symbol: Symbol,
}

/// A side of a cell with a thin wall that is a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GatedEdge {
    pub cell: Cell,
    pub side: Dir,
    pub gate: Gate,
}
