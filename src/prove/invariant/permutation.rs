//! The fact that some slots hold distinct things, with at most one thing left over, as the tiles of
//! a sliding puzzle hold all cells but the gap. Such an arrangement has a *sign*: it is an even or
//! an odd number of exchanges away from any other.

use crate::compile::task::{Layout, SlotId};
use crate::prove::ground::{Assignment, Emptied, SlotTransition, StateRegion};

/// One of the things that are arranged, by its number.
pub type LabelId = usize;

/// Each of some slots has a value with a label, and no two have the same label.
pub struct Permutation {
    /// No two are of one slot, and none is of a piece that another is like.
    pub holders: Vec<LabelHolder>,
    /// How many labels there are: as many as holders, or one more.
    pub labels: usize,
    /// The labels are cells, and the holders solid pieces, which the language itself keeps apart.
    pub is_solid: bool,
}

pub struct LabelHolder {
    pub slot: SlotId,
    /// By the slot's value.
    pub labels: Vec<Option<LabelId>>,
}

impl LabelHolder {
    fn label(&self, value: i64) -> Option<LabelId> {
        *self.labels.get(usize::try_from(value).ok()?)?
    }

    fn labels_in(&self, region: &StateRegion) -> impl Iterator<Item = Option<LabelId>> {
        region.telling_values(self.slot).map(|value| self.label(value))
    }

    /// Its label, if that is the same in all the states of a region.
    fn only_label(&self, region: &StateRegion) -> Option<LabelId> {
        the_only(self.labels_in(region))
    }

    /// Its label after an assignment, for each old value of the source.
    fn labels_after(
        &self,
        assignment: &Assignment,
        from: &StateRegion,
    ) -> impl Iterator<Item = Option<LabelId>> {
        let after = |old| self.label(assignment.map.as_ref()?.at(old));
        from.telling_values(assignment.source).map(after)
    }
}

fn the_only(mut labels: impl Iterator<Item = Option<LabelId>>) -> Option<LabelId> {
    let first = labels.next()??;
    labels.all(|label| label == Some(first)).then_some(first)
}

/// Whether a list of the numbers below its length is an odd permutation. `None` if it is no such list.
fn is_odd(mut images: Vec<usize>) -> Option<bool> {
    let mut is_odd = false;
    for at in 0..images.len() {
        while images[at] != at {
            let home = images[at];
            if *images.get(home)? == home {
                return None;
            }
            images.swap(at, home);
            is_odd = !is_odd;
        }
    }
    Some(is_odd)
}

impl Permutation {
    pub fn has_gap(&self) -> bool {
        self.labels > self.holders.len()
    }

    pub fn holds(&self, slot: SlotId) -> bool {
        self.holders.iter().any(|holder| holder.slot == slot)
    }

    /// Whether a packed state is an odd arrangement. `None` if the fact is false of it.
    pub fn is_odd_in_state(&self, layout: &Layout, state: &[u64]) -> Option<bool> {
        self.is_odd_by(|holder| holder.label(layout.slots[holder.slot].field.get(state) as i64))
    }

    /// `None` unless the region has just one arrangement.
    pub fn is_odd_in(&self, region: &StateRegion) -> Option<bool> {
        self.is_odd_by(|holder| holder.only_label(region))
    }

    /// The label that is left over comes last.
    fn is_odd_by(&self, label_of: impl Fn(&LabelHolder) -> Option<LabelId>) -> Option<bool> {
        let mut images: Vec<LabelId> = self.holders.iter().map(label_of).collect::<Option<_>>()?;
        if self.has_gap() {
            images.push((0..self.labels).find(|label| !images.contains(label))?);
        }
        is_odd(images).filter(|_| self.labels <= self.holders.len() + 1)
    }

    /// Takes out of a region values that no state can have of which the fact is true.
    pub fn narrow(&self, region: &mut StateRegion) -> Result<(), Emptied> {
        let mut owners = vec![None; self.labels];
        for holder in &self.holders {
            if let Some(label) = holder.only_label(region) {
                owners[label] = Some(holder.slot);
            }
        }
        for holder in &self.holders {
            let is_free = |label: LabelId| owners[label].is_none_or(|owner| owner == holder.slot);
            region.retain(holder.slot, |value| holder.label(value).is_some_and(is_free))?;
        }
        Ok(())
    }

    /// Whether a transition makes an odd number of exchanges. `None` unless it surely keeps the
    /// fact, and has one sign in all its states.
    pub fn is_odd_move(&self, transition: &SlotTransition) -> Option<bool> {
        // For each holder, the one whose label it gets. The gap counts as the last holder.
        let gap = self.holders.len();
        let mut givers = Vec::new();
        for (index, holder) in self.holders.iter().enumerate() {
            givers.push(match transition.assignment_to(holder.slot) {
                Some(assignment) => self.giver(holder, assignment, &transition.from).unwrap_or(gap),
                None => index,
            });
        }
        if let Some(taker) = givers.iter().position(|&giver| giver == gap) {
            let vacated = (0..gap).find(|index| !givers.contains(index))?;
            if !self.has_gap() || !self.fills_gap(taker, vacated, transition) {
                return None;
            }
            givers.push(vacated);
        }
        is_odd(givers)
    }

    /// The index of the holder whose old label an assignment always gives to `taker`.
    fn giver(
        &self,
        taker: &LabelHolder,
        assignment: &Assignment,
        from: &StateRegion,
    ) -> Option<usize> {
        if let Some(label) = the_only(taker.labels_after(assignment, from)) {
            return self
                .holders
                .iter()
                .position(|holder| holder.only_label(from) == Some(label));
        }
        let source = self
            .holders
            .iter()
            .position(|holder| holder.slot == assignment.source)?;
        let before = self.holders[source].labels_in(from);
        before.eq(taker.labels_after(assignment, from)).then_some(source)
    }

    /// Whether a holder surely gets a label that none had. `vacated` is the holder whose old label
    /// no other gets.
    fn fills_gap(&self, taker: usize, vacated: usize, transition: &SlotTransition) -> bool {
        let from = &transition.from;
        let holder = &self.holders[taker];
        let Some(assignment) = transition.assignment_to(holder.slot) else { return false };
        let after: Vec<Option<LabelId>> = holder.labels_after(assignment, from).collect();
        let never_had_it = |other: &LabelHolder| {
            if other.slot == assignment.source {
                other.labels_in(from).zip(&after).all(|(old, &new)| old != new)
            } else {
                other.labels_in(from).all(|old| !after.contains(&old))
            }
        };
        if after.contains(&None) {
            return false;
        }
        // Every other old label is still held afterwards, so a solid piece cannot have got it.
        if self.is_solid {
            never_had_it(&self.holders[vacated])
        } else {
            self.holders.iter().all(never_had_it)
        }
    }
}
