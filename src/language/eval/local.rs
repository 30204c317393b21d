//! Values while a move is being worked out.

use std::sync::Arc;

use crate::language::model::{List, Scalar, Set, State, TileSet, Value};

/// The value of a local, or of any expression on its way into one.
#[derive(Clone)]
pub(super) enum Local {
    Scalar(Scalar),
    Set(LazySet),
    List(List),
}

/// A set that is listed only if it must be. `in` needs no list, which keeps a tag cheap on a huge
/// board, and lets `wall` hold everything off the board.
#[derive(Clone)]
pub(super) enum LazySet {
    Listed(Set),
    Tiles(TileSet),
    /// Everything off the board. As a list it is empty.
    Outside,
    AsOf(Arc<EarlierSet>),
    Union(Arc<SetPair>),
    Difference(Arc<SetPair>),
}

/// A set that is made of the tiles of an earlier state.
pub(super) struct EarlierSet {
    pub set: LazySet,
    pub state: State,
}

/// The operands of a union or a difference.
pub(super) struct SetPair {
    pub left: LazySet,
    pub right: LazySet,
}

impl From<Value> for Local {
    fn from(value: Value) -> Local {
        match value {
            Value::Scalar(scalar) => Local::Scalar(scalar),
            Value::Set(set) => Local::Set(LazySet::Listed(set)),
            Value::List(list) => Local::List(list),
        }
    }
}

impl LazySet {
    pub fn union(left: LazySet, right: LazySet) -> LazySet {
        LazySet::Union(Arc::new(SetPair { left, right }))
    }

    pub fn difference(left: LazySet, right: LazySet) -> LazySet {
        LazySet::Difference(Arc::new(SetPair { left, right }))
    }

    pub fn is_listed(&self) -> bool {
        matches!(self, LazySet::Listed(_))
    }

    /// Whether it has the cells that are far off the board.
    pub fn has_outside(&self) -> bool {
        match self {
            LazySet::Listed(_) => false,
            LazySet::Tiles(set) => *set == TileSet::Walls,
            LazySet::Outside => true,
            LazySet::AsOf(earlier) => earlier.set.has_outside(),
            LazySet::Union(both) => both.left.has_outside() || both.right.has_outside(),
            LazySet::Difference(both) => both.left.has_outside() && !both.right.has_outside(),
        }
    }
}
