//! A level as *tokens* on *places*. A token may be a piece, a variable, a member of a set, a symbol
//! that moves about the board, or a gap between pieces. Pattern databases treat them all alike.

use std::ops::Range;

use crate::compile::task::{BitField, CoveredCells, SlotId};
use crate::prove::ground::GroundCase;

/// One of the places of a kind of token, by its number. Each kind numbers its own.
pub type PlaceId = u16;

/// An index into a list of kinds of token.
pub type KindId = usize;

/// Tokens that are as good as each other, such as the boxes of a Sokoban level.
#[derive(Clone)]
pub struct KindOfToken {
    /// How many of them every state has.
    pub count: usize,
    pub encoding: TokenEncoding,
    /// For each place, the cells that a token there covers.
    pub cells: Vec<CoveredCells>,
    /// No two tokens of solid kinds cover one cell.
    pub is_solid: bool,
}

/// How a state tells where the tokens of one kind are.
#[derive(Clone)]
pub enum TokenEncoding {
    /// Each token has a slot, whose value is its place. The slots are kept sorted.
    SlotPerToken { slots: Range<SlotId>, fields: Vec<BitField> },
    /// Each place has a slot, whose value says whether a token is there.
    SlotPerPlace(Vec<PlaceSlot>),
    /// Each place is a cell, and has a token if none of these pieces covers it.
    Gaps(Vec<CoveringPiece>),
}

/// The slot of one place: that of a set's member, or of a cell's tile.
#[derive(Clone, Copy)]
pub struct PlaceSlot {
    pub slot: SlotId,
    pub field: BitField,
    /// A bit for each value of the slot at which the place has a token.
    pub occupied_values: u64,
}

/// One of the pieces between which there are gaps.
#[derive(Clone)]
pub struct CoveringPiece {
    pub field: BitField,
    /// For each value of its slot, a bit for each of the gaps' places that it then covers.
    pub covers: Vec<u128>,
}

impl PlaceSlot {
    #[inline]
    pub fn is_occupied_at(&self, value: usize) -> bool {
        self.occupied_values >> value & 1 == 1
    }
}

impl KindOfToken {
    /// How many places there are.
    pub fn places(&self) -> usize {
        self.cells.len()
    }

    /// Whether no two of the tokens can be on one place.
    pub fn has_distinct_places(&self) -> bool {
        match self.encoding {
            // Even solid pieces may share a place that covers nothing, as off the board.
            TokenEncoding::SlotPerToken { .. } => {
                self.is_solid && self.cells.iter().all(|cells| !cells.is_empty())
            }
            TokenEncoding::SlotPerPlace(_) | TokenEncoding::Gaps(_) => true,
        }
    }

    /// Whether any of some cases rules out a value of one of its slots.
    pub fn is_constrained_by(&self, cases: &[GroundCase]) -> bool {
        let is_constrained = |slot| cases.iter().any(|case| case.constrains(slot));
        self.slots().into_iter().any(is_constrained)
    }

    /// The slots that must be observed to see the tokens move. Gaps have none of their own.
    pub fn slots(&self) -> Vec<SlotId> {
        match &self.encoding {
            TokenEncoding::SlotPerToken { slots, .. } => slots.clone().collect(),
            TokenEncoding::SlotPerPlace(places) => places.iter().map(|place| place.slot).collect(),
            TokenEncoding::Gaps(_) => Vec::new(),
        }
    }

    /// Appends the places of the tokens in a packed state, in ascending order.
    #[inline]
    pub fn read(&self, state: &[u64], places: &mut Vec<PlaceId>) {
        match &self.encoding {
            TokenEncoding::SlotPerToken { fields, .. } => {
                let first = places.len();
                places.extend(fields.iter().map(|field| field.get(state) as PlaceId));
                // Pieces on one cell are sorted by their variables, which may not be as numbers.
                if !places[first..].is_sorted() {
                    places[first..].sort_unstable();
                }
            }
            TokenEncoding::SlotPerPlace(slots) => {
                for (place, slot) in slots.iter().enumerate() {
                    if slot.is_occupied_at(slot.field.get(state) as usize) {
                        places.push(place as PlaceId);
                    }
                }
            }
            TokenEncoding::Gaps(pieces) => {
                let mut covered = 0;
                for piece in pieces {
                    covered |= piece.covers[piece.field.get(state) as usize];
                }
                for _ in 0..self.count {
                    places.push(covered.trailing_ones() as PlaceId);
                    // This sets the lowest bit that is clear.
                    covered |= covered.wrapping_add(1);
                }
            }
        }
    }
}
