//! What a projection keeps of a state, and how that is packed into one word, the *key*.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::bits::bits_for;
use crate::compile::task::{BitField, Layout, SlotId};

/// The slots that are kept. None may belong to interchangeable pieces, since those are sorted after
/// each move.
#[derive(Clone, Default, PartialEq)]
pub struct SlotPattern {
    pub details: BTreeMap<SlotId, SlotDetail>,
    /// It may be set only once it has been proved that the start leads to no hazard.
    pub omits_hazards: bool,
}

/// How much is kept of one slot.
#[derive(Clone, PartialEq)]
pub enum SlotDetail {
    Whole,
    /// These values are told apart, and all others are alike. The slot has at most 256 values.
    Values(BTreeSet<u64>),
    /// It is taken to have this value, and any state in which it has another counts as a goal.
    Fixed(u64),
}

/// Where the kept slots lie in a key.
pub struct KeyLayout {
    /// In the order of the slots.
    pub parts: Vec<KeyPart>,
}

/// One kept slot.
pub struct KeyPart {
    pub slot: SlotId,
    /// Where it lies in a packed state.
    field: BitField,
    /// For each value of the slot, the abstract value. It is empty if the two are the same.
    pub abstract_values: Vec<u8>,
    /// The greatest abstract value.
    pub greatest: u64,
    /// Where the abstract value lies in the key.
    pub shift: u32,
    pub mask: u64,
}

impl SlotPattern {
    /// Keeps what another pattern keeps as well.
    pub fn add(&mut self, other: &SlotPattern) {
        for (&slot, detail) in &other.details {
            match (self.details.get_mut(&slot), detail) {
                (Some(SlotDetail::Values(own)), SlotDetail::Values(more)) => own.extend(more),
                (Some(SlotDetail::Whole), _) => {}
                _ => _ = self.details.insert(slot, detail.clone()),
            }
        }
    }
}

impl SlotDetail {
    /// Those that are told apart count from 1, and all others are 0.
    fn abstract_values(&self, greatest: u64) -> Vec<u8> {
        match self {
            SlotDetail::Whole => Vec::new(),
            SlotDetail::Values(kept) => {
                let rank = |value| kept.iter().position(|&other| other == value);
                let abstract_value = |value| rank(value).map_or(0, |rank| rank as u8 + 1);
                (0..=greatest).map(abstract_value).collect()
            }
            SlotDetail::Fixed(fixed) => {
                (0..=greatest).map(|value| u8::from(value != *fixed)).collect()
            }
        }
    }
}

impl KeyPart {
    /// A key with another value in this part.
    #[inline(always)]
    pub fn written(&self, key: u64, value: u64) -> u64 {
        key & !(self.mask << self.shift) | (value & self.mask) << self.shift
    }
}

impl KeyLayout {
    /// `None` if the pattern needs more than 63 bits.
    pub fn new(layout: &Layout, pattern: &SlotPattern) -> Option<Self> {
        let mut parts = Vec::new();
        let mut shift = 0;
        for (&slot, detail) in &pattern.details {
            let declared = &layout.slots[slot];
            let abstract_values = detail.abstract_values(declared.greatest);
            let greatest = abstract_values
                .iter()
                .max()
                .map_or(declared.greatest, |&max| max.into());
            let bits = bits_for(greatest);
            if shift + bits >= u64::BITS {
                return None;
            }
            let mask = (1 << bits) - 1;
            parts.push(KeyPart {
                slot,
                field: declared.field,
                abstract_values,
                greatest,
                shift,
                mask,
            });
            shift += bits;
        }
        Some(Self { parts })
    }

    /// The abstract state of a packed one.
    #[inline]
    pub fn key(&self, state: &[u64]) -> u64 {
        let mut key = 0;
        for part in &self.parts {
            let value = part.field.get(state);
            let merged = part.abstract_values.get(value as usize);
            key |= merged.map_or(value, |&merged| merged.into()) << part.shift;
        }
        key
    }
}
