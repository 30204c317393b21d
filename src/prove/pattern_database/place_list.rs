//! A state is read once for all pattern databases, into a *place list*: the places of the tokens of
//! every driver and then of every follower.

use std::ops::Range;

use crate::prove::abstraction::Abstraction;
use crate::prove::tokens::KindId;

/// Where the tokens of each kind lie in a place list.
pub struct PlaceListLayout {
    pub kinds: Vec<ListedKind>,
    /// How many places one state has.
    pub len: usize,
}

/// One kind's stretch of a place list.
pub struct ListedKind {
    pub kind: KindId,
    pub positions: Range<usize>,
}

impl PlaceListLayout {
    pub fn new(abstraction: &Abstraction) -> Self {
        let mut kinds = Vec::new();
        let mut len = 0;
        for &kind in abstraction.drivers.iter().chain(&abstraction.followers) {
            let count = abstraction.kinds[kind].count;
            kinds.push(ListedKind { kind, positions: len..len + count });
            len += count;
        }
        Self { kinds, len }
    }

    /// The kind must be a driver or a follower.
    pub(super) fn positions_of(&self, kind: KindId) -> Range<usize> {
        let listed = self.kinds.iter().find(|listed| listed.kind == kind);
        listed
            .expect("a pattern has only drivers and followers")
            .positions
            .clone()
    }
}
