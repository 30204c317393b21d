//! A set of states that is given slot by slot. Unlike a `GroundCase`, it can confine a slot that
//! has too many values to list.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::case::SlotDomains;
use crate::compile::task::interval::{self, Interval};
use crate::compile::task::{Layout, SlotId};

/// Every state whose slots all have values of theirs from here.
#[derive(Clone, PartialEq)]
pub struct StateRegion {
    slots: Vec<SlotValues>,
}

#[derive(Clone, PartialEq)]
enum SlotValues {
    Listed(Rc<FixedBitSet>),
    Between(Interval),
}

/// A region has lost its last state.
pub struct Emptied;

impl StateRegion {
    pub(super) fn new(layout: &Layout, domains: &SlotDomains) -> Self {
        let mut slots = Vec::with_capacity(domains.len());
        for (slot, domain) in layout.slots.iter().zip(domains) {
            slots.push(match domain {
                Some(values) => SlotValues::Listed(values.clone()),
                None => SlotValues::Between(interval::of_slot(slot)),
            });
        }
        Self { slots }
    }

    /// The values that a slot may have, in ascending order. Of one that has too many to list, these
    /// are the two least and the greatest, which tell all about a linear function of it.
    pub fn telling_values(&self, slot: SlotId) -> impl Iterator<Item = i64> {
        let (listed, ends) = match self.slots[slot] {
            SlotValues::Listed(ref values) => (Some(values.ones()), None),
            SlotValues::Between((low, high)) => {
                (None, Some([low, low.saturating_add(1).min(high), high]))
            }
        };
        let listed = listed.into_iter().flatten().map(|value| value as i64);
        listed.chain(ends.into_iter().flatten())
    }

    /// A slot's value, if it is the same in all the states.
    pub fn only_value(&self, slot: SlotId) -> Option<i64> {
        let mut values = self.telling_values(slot);
        let first = values.next()?;
        values.all(|value| value == first).then_some(first)
    }

    pub fn allows(&self, slot: SlotId, value: i64) -> bool {
        match &self.slots[slot] {
            SlotValues::Listed(values) => {
                usize::try_from(value).is_ok_and(|at| values.contains(at))
            }
            SlotValues::Between((low, high)) => (*low..=*high).contains(&value),
        }
    }

    /// Whether it rules out some of the listed values of a slot.
    pub fn constrains(&self, slot: SlotId) -> bool {
        matches!(&self.slots[slot], SlotValues::Listed(values) if !values.is_full())
    }

    /// Keeps the values of a slot that pass a test, if its values are listed.
    pub fn retain(&mut self, slot: SlotId, keep: impl Fn(i64) -> bool) -> Result<(), Emptied> {
        let SlotValues::Listed(values) = &mut self.slots[slot] else { return Ok(()) };
        if values.ones().all(|value| keep(value as i64)) {
            return Ok(());
        }
        let mut kept = FixedBitSet::with_capacity(values.len());
        kept.extend(values.ones().filter(|&value| keep(value as i64)));
        if kept.is_clear() {
            return Err(Emptied);
        }
        *values = Rc::new(kept);
        Ok(())
    }

    /// Keeps the values of a slot that lie in an interval.
    pub fn confine(&mut self, slot: SlotId, within: Interval) -> Result<(), Emptied> {
        let (least, greatest) = within;
        let SlotValues::Between((low, high)) = &mut self.slots[slot] else {
            return self.retain(slot, |value| (least..=greatest).contains(&value));
        };
        *low = least.max(*low);
        *high = greatest.min(*high);
        if low <= high { Ok(()) } else { Err(Emptied) }
    }
}
