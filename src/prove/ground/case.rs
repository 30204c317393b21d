//! What grounding gives: sets of states, in each of which it is plain what one move does.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use crate::compile::task::SlotId;

/// For each slot, the values that it may have. `None` for a slot with too many values to list.
pub type SlotDomains = Vec<Option<Rc<FixedBitSet>>>;

/// Some states, and what one move does in them: a planner's *ground operator*. A case of a
/// condition, such as the goal, is just the states.
#[derive(Clone)]
pub struct GroundCase {
    /// The precondition. The case has every state whose slots all have values from their domains.
    pub domains: SlotDomains,
    /// The move's changes to the slots that are observed. It may change other slots too.
    pub changes: Vec<SlotChange>,
    /// The move costs at least this much.
    pub cost: u64,
}

/// One effect of a case.
#[derive(Clone, Copy)]
pub struct SlotChange {
    pub slot: SlotId,
    /// `None` if the slot may have had any value.
    pub from: Option<usize>,
    pub to: usize,
}

/// Cases that cover every move which changes one of some *observed* slots.
///
/// Only the grounder can fill one, so the checker may rely on that.
#[derive(Default)]
pub struct GroundMoves {
    /// In ascending order.
    pub(super) observed: Vec<SlotId>,
    pub(super) cases: Vec<GroundCase>,
}

impl GroundCase {
    pub(super) fn of_condition(domains: SlotDomains) -> Self {
        Self { domains, changes: Vec::new(), cost: 0 }
    }

    /// The smallest case of a condition that has all the states of these. `None` if there are none.
    pub fn covering(cases: Vec<GroundCase>) -> Option<GroundCase> {
        let mut cases = cases.into_iter();
        let mut cover = cases.next()?;
        for case in cases {
            for (values, more) in cover.domains.iter_mut().zip(&case.domains) {
                if let Some(values) = values
                    && let Some(more) = more
                {
                    Rc::make_mut(values).union_with(more);
                }
            }
        }
        Some(cover)
    }

    /// The values that a slot may have. `None` if it may have any, of too many to list.
    pub fn values(&self, slot: SlotId) -> Option<&FixedBitSet> {
        self.domains[slot].as_deref()
    }

    /// Whether the case rules out some value of a slot.
    pub fn constrains(&self, slot: SlotId) -> bool {
        self.values(slot).is_some_and(|values| !values.is_full())
    }

    /// `None` if the move leaves the slot as it is, or if the slot is not observed.
    pub fn change_of(&self, slot: SlotId) -> Option<SlotChange> {
        self.changes.iter().copied().find(|change| change.slot == slot)
    }

    /// The value that the move gives a slot, if it has a change for it.
    pub fn new_value(&self, slot: SlotId) -> Option<usize> {
        self.change_of(slot).map(|change| change.to)
    }
}

impl GroundMoves {
    /// Whether the cases show every change to a slot.
    pub fn observes(&self, slot: SlotId) -> bool {
        self.observed.binary_search(&slot).is_ok()
    }

    pub fn cases(&self) -> &[GroundCase] {
        &self.cases
    }
}
