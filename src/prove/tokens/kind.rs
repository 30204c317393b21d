//! Tokens that are as good as each other, and how a state or a case tells where they are.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::compile::task::{BitField, SlotId};
use crate::prove::ground::Case;

/// One of a kind's places, by its number.
pub type Place = u16;

/// Padded numbers.
pub type Cells = SmallVec<[u32; 2]>;

/// Where a token comes from, unless that may be anywhere, and where it goes.
pub type Hop = (Option<Place>, Place);

#[derive(Clone)]
pub struct Kind {
    pub count: usize,
    pub source: Source,
    /// By place: what a token there covers.
    pub cells: Vec<Cells>,
    /// No two tokens of solid kinds cover one cell.
    pub is_solid: bool,
}

#[derive(Clone)]
pub enum Source {
    /// Each token is a slot, and its place is the slot's value. They are kept sorted.
    Slots(Vec<(SlotId, BitField)>),
    /// Each place is a slot, and it has a token if its value is one of these bits.
    Marks(Vec<(SlotId, BitField, u64)>),
    /// Each place is a cell, and it has a token if no piece covers it. For each piece, the places
    /// that it covers at each value of its slot.
    Gaps(Vec<(BitField, Vec<u128>)>),
}

/// What a case does with the tokens of one kind.
pub enum Fate {
    /// With the places where the tokens that stay may be.
    Hops(Vec<Hop>, FixedBitSet),
    /// It needs more tokens than there are, which says something only since their count is proved.
    Impossible,
    /// It does not show where each token goes, so the sketch must do without them.
    Unbalanced,
}

impl Kind {
    pub fn places(&self) -> usize {
        self.cells.len()
    }

    pub fn has_one_a_place(&self) -> bool {
        !matches!(self.source, Source::Slots(_))
            || self.is_solid && self.cells.iter().all(|cells| !cells.is_empty())
    }

    /// Whether any of some cases rules out a value of one of its slots.
    pub fn is_constrained_by(&self, cases: &[Case]) -> bool {
        self.slots()
            .into_iter()
            .any(|slot| cases.iter().any(|case| case.constrains(slot)))
    }

    pub fn slots(&self) -> Vec<SlotId> {
        match &self.source {
            Source::Slots(slots) => slots.iter().map(|&(slot, _)| slot).collect(),
            Source::Marks(marks) => marks.iter().map(|&(slot, ..)| slot).collect(),
            Source::Gaps(_) => Vec::new(),
        }
    }

    /// Appends the places of its tokens in a packed state, ascending.
    #[inline]
    pub fn read(&self, state: &[u64], places: &mut Vec<Place>) {
        match &self.source {
            Source::Slots(slots) => {
                places.extend(slots.iter().map(|(_, field)| field.get(state) as Place));
            }
            Source::Marks(marks) => {
                let marked = marks
                    .iter()
                    .zip(0..)
                    .filter(|((_, field, values), _)| values >> field.get(state) & 1 == 1);
                places.extend(marked.map(|(_, place)| place));
            }
            Source::Gaps(pieces) => {
                let covers = pieces.iter().map(|(field, covers)| covers[field.get(state) as usize]);
                let mut covered = covers.fold(0, |all, own| all | own);
                for _ in 0..self.count {
                    places.push(covered.trailing_ones() as Place);
                    covered |= covered.wrapping_add(1);
                }
            }
        }
    }

    /// Gaps are not in any case, but follow from its pieces.
    pub fn fate_in(&self, case: &Case) -> Fate {
        let change = |slot| case.changes.iter().find(|change| change.slot == slot);
        let values = |slot: SlotId| case.domains[slot].iter().flat_map(|values| values.ones());
        let mut hops = Vec::new();
        let mut allowed = FixedBitSet::with_capacity(self.places());
        let Source::Marks(marks) = &self.source else {
            for slot in self.slots() {
                match change(slot) {
                    Some(change) => {
                        hops.push((change.from.map(|from| from as Place), change.to as Place));
                    }
                    None => case.domains[slot]
                        .iter()
                        .for_each(|values| allowed.union_with(values)),
                }
            }
            return Fate::Hops(hops, allowed);
        };
        let mut left = Vec::new();
        let mut entered = Vec::new();
        let mut required = allowed.clone();
        for (place, &(slot, _, marked)) in marks.iter().enumerate() {
            let is_marked = |value: usize| marked >> value & 1 == 1;
            let may_be = values(slot).any(is_marked);
            let must_be = values(slot).all(is_marked);
            match change(slot).map(|change| is_marked(change.to)) {
                Some(_) if may_be != must_be => return Fate::Unbalanced,
                Some(false) if must_be => left.push(Some(place as Place)),
                Some(true) if !must_be => entered.push(place as Place),
                _ => _ = (allowed.set(place, may_be), required.set(place, must_be)),
            }
        }
        match (left.len() + required.count_ones(..)).cmp(&self.count) {
            std::cmp::Ordering::Greater => Fate::Impossible,
            _ if left.len() != entered.len() => Fate::Unbalanced,
            order => {
                let hops = left.into_iter().zip(entered).collect();
                Fate::Hops(hops, if order.is_eq() { required } else { allowed })
            }
        }
    }
}
