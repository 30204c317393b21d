//! What a move does to tokens.

use fixedbitset::FixedBitSet;

use crate::prove::tokens::{KindId, PlaceId};

/// Shifts some tokens, provided that all others are on places which it allows.
#[derive(Clone)]
pub struct AbstractOperator {
    /// In ascending order.
    pub shifts: Vec<TokenShift>,
    /// For each kind, the places where the tokens that stay may be.
    pub allowed: Vec<FixedBitSet>,
    pub cost: u64,
}

/// One token's part in a move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TokenShift {
    pub kind: KindId,
    /// `None` if the token may come from anywhere.
    pub from: Option<PlaceId>,
    pub to: PlaceId,
}

/// Makes one of all operators with the same shifts and cost, which allows what any of them did.
pub fn merge_alike(mut operators: Vec<AbstractOperator>) -> Vec<AbstractOperator> {
    operators.sort_by(|a, b| a.shifts.cmp(&b.shifts).then(a.cost.cmp(&b.cost)));
    operators.dedup_by(|later, kept| {
        let is_alike = later.shifts == kept.shifts && later.cost == kept.cost;
        if is_alike {
            for (places, more) in kept.allowed.iter_mut().zip(&later.allowed) {
                places.union_with(more);
            }
        }
        is_alike
    });
    operators
}
