//! A *transition* is a case of a move in which each new value is a function of one old value.
//!
//! That is coarser than a `GroundCase`. A move that switches five lamps, or turns over a stack, is
//! one transition, where it has a case for every way in which those could stand.

use std::rc::Rc;

use super::region::StateRegion;
use super::tabulation::ValueTable;
use crate::compile::task::SlotId;

/// Some states, and all that one move does in them. Interchangeable pieces are sorted afterwards.
#[derive(Clone)]
pub struct SlotTransition {
    pub from: StateRegion,
    /// No two are of one slot, and every other slot stays as it is.
    pub assignments: Vec<Assignment>,
    /// The move costs at least this much.
    pub cost: u64,
}

/// The new value of one slot.
#[derive(Clone)]
pub struct Assignment {
    pub slot: SlotId,
    /// The slot from whose old value it follows.
    pub source: SlotId,
    /// `None` if it may be anything.
    pub map: Option<ValueMap>,
}

/// From the old value of a source to a new value.
#[derive(Clone)]
pub enum ValueMap {
    Constant(i64),
    /// The source's values are listed. Only the entries of those that the transition allows count.
    Table(Rc<ValueTable>),
    /// This is added. Neither slot has its values listed.
    Shift(i64),
}

impl ValueMap {
    pub fn at(&self, old: i64) -> i64 {
        match self {
            ValueMap::Constant(value) => *value,
            ValueMap::Table(table) => table[old as usize],
            ValueMap::Shift(amount) => old.saturating_add(*amount),
        }
    }
}

impl SlotTransition {
    pub fn assignment_to(&self, slot: SlotId) -> Option<&Assignment> {
        self.assignments.iter().find(|assignment| assignment.slot == slot)
    }

    /// The slots whose old values are overwritten or read, in ascending order.
    pub fn touched_slots(&self) -> Vec<SlotId> {
        let both = |assignment: &Assignment| [assignment.slot, assignment.source];
        let mut slots: Vec<SlotId> = self.assignments.iter().flat_map(both).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    /// The slots whose new values are known to follow from the old value of `source`, and how.
    pub fn fed_by(&self, source: SlotId) -> Vec<(SlotId, &ValueMap)> {
        let fed = self
            .assignments
            .iter()
            .filter(|assignment| assignment.source == source);
        fed.filter_map(|assignment| Some((assignment.slot, assignment.map.as_ref()?)))
            .collect()
    }

    /// The slots that may get any value.
    pub fn unknown_slots(&self) -> impl Iterator<Item = SlotId> {
        let unknown = self.assignments.iter().filter(|assignment| assignment.map.is_none());
        unknown.map(|assignment| assignment.slot)
    }
}
