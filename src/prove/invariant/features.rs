//! The *features* of a state, which are what an invariant may weigh: whether a slot has some value,
//! the number in a slot, and the sign of a permutation.

use std::collections::BTreeSet;

use super::check::Invariant;
use super::lattice::{Congruence, SparseRow};
use crate::compile::task::{FactoredTask, Holds, Layout, SlotId, VariableSlots};
use crate::prove::weighted_sum::{SlotWeights, WeightedSum};

/// Elimination holds the square of this many numbers. It takes in the 35-puzzle.
const MOST_FEATURES: usize = 1400;
/// A variable with more values than this is taken for a number, unless its values are cells.
const MOST_VALUES_OF_A_LABEL: usize = 40;

/// The feature that is 1 in an odd arrangement.
pub const SIGN: usize = 0;

/// Numbers the features of one task.
pub struct FeatureIndex {
    by_slot: Vec<SlotFeatures>,
    pub count: usize,
}

#[derive(Clone, Copy)]
enum SlotFeatures {
    None,
    /// One feature, which is the slot's value.
    Number(usize),
    /// One for each value but 0, whose weight can be taken from all the others.
    Values {
        first: usize,
        values: usize,
    },
}

impl FeatureIndex {
    /// Slots get features in order, for as long as there is room.
    pub fn new(task: &FactoredTask) -> Self {
        let layout = &task.task.layout;
        let cell_variables = cell_variables(task);
        let mut by_slot: Vec<SlotFeatures> = Vec::new();
        let mut count = SIGN + 1;
        for (id, slot) in layout.slots.iter().enumerate() {
            // Interchangeable pieces share theirs, since sorting passes values between them.
            if let Holds::Piece(body) = slot.holds
                && layout.class_of(body).slots.start < id
            {
                by_slot.push(by_slot[id - 1]);
                continue;
            }
            let may_be_number =
                matches!(slot.holds, Holds::Variable { .. }) && !cell_variables.contains(&id);
            let values = slot
                .listed_values()
                .filter(|&values| !may_be_number || values <= MOST_VALUES_OF_A_LABEL);
            let (features, added) = match values {
                Some(values) if count + values <= MOST_FEATURES => {
                    (SlotFeatures::Values { first: count, values }, values - 1)
                }
                _ if count < MOST_FEATURES && i32::try_from(slot.greatest).is_ok() => {
                    (SlotFeatures::Number(count), 1)
                }
                _ => (SlotFeatures::None, 0),
            };
            by_slot.push(features);
            count += added;
        }
        Self { by_slot, count }
    }

    /// Adds to a row the features of a slot's value, so many times.
    pub fn add(&self, row: &mut SparseRow, slot: SlotId, value: i64, times: i64) {
        match self.by_slot[slot] {
            SlotFeatures::Number(feature) => row.push((feature, value.saturating_mul(times))),
            SlotFeatures::Values { first, .. } if value > 0 => {
                row.push((first + value as usize - 1, times));
            }
            SlotFeatures::Values { .. } | SlotFeatures::None => {}
        }
    }

    /// The features that a slot has.
    pub fn of(&self, slot: SlotId) -> std::ops::Range<usize> {
        match self.by_slot[slot] {
            SlotFeatures::None => 0..0,
            SlotFeatures::Number(feature) => feature..feature + 1,
            SlotFeatures::Values { first, values } => first..first + values - 1,
        }
    }

    /// What a congruence of features says of slots.
    pub fn invariant(&self, congruence: &Congruence, layout: &Layout) -> Option<Invariant> {
        let mut terms = Vec::new();
        for (slot, features) in self.by_slot.iter().enumerate() {
            let weights = &congruence.weights[self.of(slot)];
            let narrowed = weights.iter().map(|&weight| weight as i32);
            terms.push(match features {
                _ if weights.iter().all(|&weight| weight == 0) => None,
                SlotFeatures::Number(_) => Some(SlotWeights::Times(weights[0] as i32)),
                _ => Some(SlotWeights::ByValue(std::iter::once(0).chain(narrowed).collect())),
            });
        }
        Some(Invariant {
            sum: WeightedSum::new(layout, terms)?,
            counts_sign: congruence.weights[SIGN] != 0,
            modulus: congruence.modulus.try_into().ok()?,
        })
    }
}

fn cell_variables(task: &FactoredTask) -> BTreeSet<SlotId> {
    let mut slots = BTreeSet::new();
    for variable in &task.meanings.variables {
        if let VariableSlots::Scalar { slot, cells } = variable
            && cells.iter().any(|cells| !cells.is_empty())
        {
            slots.insert(*slot);
        }
    }
    slots
}
