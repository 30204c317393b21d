//! Finds the values that slots always have while some *pointers* have theirs, as the entry of a
//! list is 0 whenever the variable `gap` is its index. Rules rely on that without testing it.
//!
//! This is constant propagation, with a state of knowledge for each setting of the pointers. It ends
//! only when every transition leads from what is known to what is known, which is the proof.

use std::collections::BTreeMap;

use crate::compile::task::{Holds, Layout, SlotId};
use crate::prove::ground::{Emptied, OutOfSteps, SlotTransition, StateRegion, StepBudget};

/// Pointers with more settings than this are more than a place on a board.
const MOST_SETTINGS: usize = 128;

/// By slot, its value if that is known.
type KnownValues = Vec<Option<i64>>;

/// Every reachable state agrees with one of these, up to the first whose moves are unknown.
pub struct PointerFacts {
    by_setting: BTreeMap<Vec<i64>, KnownValues>,
}

impl PointerFacts {
    /// `None` if the pointers have too many settings, or may get values that are not known.
    pub fn prove(
        pointers: &[SlotId],
        transitions: &[SlotTransition],
        layout: &Layout,
        start: &[u64],
        budget: &StepBudget,
    ) -> Result<Option<Self>, OutOfSteps> {
        let setting_of = |known: &KnownValues| -> Option<Vec<i64>> {
            pointers.iter().map(|&slot| known[slot]).collect()
        };
        let mut by_setting: BTreeMap<Vec<i64>, KnownValues> = BTreeMap::new();
        let at_start = layout.slots.iter().map(|slot| Some(slot.field.get(start) as i64));
        let mut waiting: Vec<KnownValues> = vec![at_start.collect()];
        while let Some(mut known) = waiting.pop() {
            budget.check()?;
            forget_sorted_slots(&mut known, layout);
            let Some(setting) = setting_of(&known) else { return Ok(None) };
            if let Some(earlier) = by_setting.get(&setting) {
                for (value, earlier) in known.iter_mut().zip(earlier) {
                    *value = value.filter(|_| value == earlier);
                }
                if known == *earlier {
                    continue;
                }
            }
            budget.spend(transitions.len() * known.len());
            waiting.extend(transitions.iter().filter_map(|transition| after(&known, transition)));
            by_setting.insert(setting, known);
            if by_setting.len() > MOST_SETTINGS {
                return Ok(None);
            }
        }
        Ok(Some(Self { by_setting }))
    }

    /// Regions that cover the reachable states of one.
    pub fn split(&self, region: &StateRegion) -> Vec<StateRegion> {
        let narrowed = |known: &KnownValues| -> Result<StateRegion, Emptied> {
            let mut region = region.clone();
            for (slot, value) in known_slots(known) {
                region.confine(slot, (value, value))?;
            }
            Ok(region)
        };
        let agreeing = self.by_setting.values().filter(|known| agrees(known, region));
        agreeing.filter_map(|known| narrowed(known).ok()).collect()
    }
}

fn known_slots(known: &KnownValues) -> impl Iterator<Item = (SlotId, i64)> {
    known
        .iter()
        .enumerate()
        .filter_map(|(slot, value)| Some((slot, (*value)?)))
}

fn agrees(known: &KnownValues, region: &StateRegion) -> bool {
    known_slots(known).all(|(slot, value)| region.allows(slot, value))
}

/// Sorting passes values between the slots of interchangeable pieces.
fn forget_sorted_slots(known: &mut KnownValues, layout: &Layout) {
    for (slot, value) in known.iter_mut().enumerate() {
        if matches!(layout.slots[slot].holds, Holds::Piece(_)) && !layout.is_alone(slot) {
            *value = None;
        }
    }
}

/// What is known after a transition. `None` if it cannot be made.
fn after(known: &KnownValues, transition: &SlotTransition) -> Option<KnownValues> {
    let from = &transition.from;
    if !agrees(known, from) {
        return None;
    }
    let mut next = known.clone();
    for assignment in &transition.assignments {
        let source = assignment.source;
        next[assignment.slot] = assignment.map.as_ref().and_then(|map| {
            if let Some(old) = known[source] {
                return Some(map.at(old));
            }
            let mut values = from.telling_values(source).map(|old| map.at(old));
            let first = values.next()?;
            values.all(|value| value == first).then_some(first)
        });
    }
    Some(next)
}
