//! Values while a move is being worked out.

use std::sync::Arc;

use crate::language::model::{List, Scalar, Set, State, TileSet};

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
    /// A set of the tiles that some earlier state had.
    AsOf(Arc<(LazySet, State)>),
    Union(Arc<(LazySet, LazySet)>),
    Difference(Arc<(LazySet, LazySet)>),
}

impl LazySet {
    /// Whether it has the cells that are far off the board.
    pub fn has_outside(&self) -> bool {
        match self {
            LazySet::Listed(_) => false,
            LazySet::Tiles(set) => *set == TileSet::Walls,
            LazySet::Outside => true,
            LazySet::AsOf(then) => then.0.has_outside(),
            LazySet::Union(both) => both.0.has_outside() || both.1.has_outside(),
            LazySet::Difference(both) => both.0.has_outside() && !both.1.has_outside(),
        }
    }
}
