//! What grounding gives: sets of states, in each of which it is plain what one move does.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use crate::compile::task::SlotId;

/// The values that each slot may have. `None` for one that has too many to tell apart.
pub type Domains = Vec<Option<Rc<FixedBitSet>>>;

/// Some states, and what one move does in them. A case of a condition changes nothing.
#[derive(Clone)]
pub struct Case {
    pub domains: Domains,
    /// Its changes to the slots that are observed. It may change others too.
    pub changes: Vec<Change>,
    /// The move costs at least this much.
    pub cost: u64,
}

#[derive(Clone, Copy)]
pub struct Change {
    pub slot: SlotId,
    /// `None` for any value.
    pub from: Option<usize>,
    pub to: usize,
}

/// Cases that cover every move which changes an observed slot. Only the grounder can make one.
#[derive(Default)]
pub struct Moves {
    /// Ascending.
    pub(super) observed: Vec<SlotId>,
    pub(super) cases: Vec<Case>,
}

impl Case {
    pub(super) fn of_condition(domains: Domains) -> Self {
        Self { domains, changes: Vec::new(), cost: 0 }
    }

    /// The least case of a condition that has all the states of these.
    pub fn covering(cases: Vec<Case>) -> Option<Case> {
        cases.into_iter().reduce(|mut all, case| {
            for (values, more) in all.domains.iter_mut().zip(&case.domains) {
                if let (Some(values), Some(more)) = (values, more) {
                    Rc::make_mut(values).union_with(more);
                }
            }
            all
        })
    }

    /// `None` if the slot may have any value, of too many to list.
    pub fn values(&self, slot: SlotId) -> Option<&FixedBitSet> {
        self.domains[slot].as_deref()
    }

    /// Whether it rules out some value of a slot.
    pub fn constrains(&self, slot: SlotId) -> bool {
        self.values(slot).is_some_and(|values| !values.is_full())
    }

    /// `None` if the move leaves the slot as it is, or if the slot is not observed.
    pub fn new_value(&self, slot: SlotId) -> Option<usize> {
        self.changes
            .iter()
            .find(|change| change.slot == slot)
            .map(|change| change.to)
    }
}

impl Moves {
    pub fn observes(&self, slot: SlotId) -> bool {
        self.observed.binary_search(&slot).is_ok()
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }
}
