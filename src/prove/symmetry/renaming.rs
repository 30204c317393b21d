//! A one-to-one map of states, which moves each slot's value to a slot and may rename it.

use crate::compile::task::{Layout, SlotId};

/// It is a *symmetry* only once the checker has accepted it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Renaming {
    /// For each slot, the one that its value goes to.
    pub slots: Vec<SlotId>,
    /// For each slot, what each of its values becomes. It is empty if they all stay as they are,
    /// so that equal maps compare as equal.
    values: Vec<Vec<usize>>,
}

impl Renaming {
    pub fn identity(slots: usize) -> Self {
        Self { slots: (0..slots).collect(), values: vec![Vec::new(); slots] }
    }

    /// What each value of a slot becomes. It is empty if none changes.
    pub fn values(&self, slot: SlotId) -> &[usize] {
        &self.values[slot]
    }

    pub fn set_values(&mut self, slot: SlotId, values: Vec<usize>) {
        let changes_none = values.iter().copied().eq(0..values.len());
        self.values[slot] = if changes_none { Vec::new() } else { values };
    }

    pub fn value(&self, slot: SlotId, value: u64) -> u64 {
        self.values[slot].get(value as usize).map_or(value, |&new| new as u64)
    }

    /// Whether it neither moves a slot nor renames any of its values.
    pub fn fixes(&self, slot: SlotId) -> bool {
        self.slots[slot] == slot && self.values[slot].is_empty()
    }

    /// This renaming, and then another.
    pub fn then(&self, next: &Renaming) -> Renaming {
        let mut both = Renaming::identity(self.slots.len());
        for (slot, &middle) in self.slots.iter().enumerate() {
            both.slots[slot] = next.slots[middle];
            let count = self.values[slot].len().max(next.values[middle].len()) as u64;
            let renamed = |value| next.value(middle, self.value(slot, value)) as usize;
            both.set_values(slot, (0..count).map(renamed).collect());
        }
        both
    }

    /// The image of a packed state. The slots of interchangeable pieces are not sorted again.
    pub fn image(&self, layout: &Layout, state: &[u64]) -> Vec<u64> {
        let mut image = vec![0; state.len()];
        for (slot, &target) in self.slots.iter().enumerate() {
            let value = self.value(slot, layout.slots[slot].field.get(state));
            layout.slots[target].field.set(&mut image, value);
        }
        image
    }
}

/// Puts the slots of interchangeable pieces in the order that they have in every packed state.
pub fn sort_pieces(layout: &Layout, state: &mut [u64]) {
    for class in &layout.classes {
        if class.bodies.len() > 1 {
            class.order.sort(state);
        }
    }
}
