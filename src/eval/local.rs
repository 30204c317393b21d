//! Values while a move is being worked out.

use std::rc::Rc;

use crate::model::{Scalar, Set};

#[derive(Clone)]
pub(super) enum Local {
    Scalar(Scalar),
    Set(LazySet),
}

/// A set that is listed only if it must be. `in` needs no list, which keeps a tag cheap on a huge
/// board, and lets `wall` hold everything off the board.
#[derive(Clone)]
pub(super) enum LazySet {
    Listed(Set),
    Tag(usize),
    Walls,
    Open,
    Union(Rc<(LazySet, LazySet)>),
    Difference(Rc<(LazySet, LazySet)>),
}
