//! The fact that some slots take only some of their values, as a divisor that is never zero does.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::fact::Fact;
use crate::compile::task::SlotId;
use crate::prove::ground::GroundCase;

/// Each of some slots has one of these values.
pub struct Within {
    /// The slots of interchangeable pieces are sorted after each move, which passes values from one
    /// to another. So either all of a class's slots are here, or none is.
    pub slots: Range<SlotId>,
    pub values: FixedBitSet,
}

impl Fact for Within {
    fn slots(&self) -> Vec<SlotId> {
        self.slots.clone().collect()
    }

    fn holds_in(&self, state: &[usize]) -> bool {
        self.slots.clone().all(|slot| self.values.contains(state[slot]))
    }

    fn excludes(&self, case: &GroundCase) -> bool {
        let mut domains = self.slots.clone().filter_map(|slot| case.values(slot));
        domains.any(|domain| domain.is_disjoint(&self.values))
    }

    fn is_kept_by(&self, case: &GroundCase) -> bool {
        let mut new_values = self.slots.clone().filter_map(|slot| case.new_value(slot));
        new_values.all(|value| self.values.contains(value))
    }
}
