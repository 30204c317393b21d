//! The fact that something keeps its number, such as the members of a set or the cells of a symbol.

use super::fact::Fact;
use crate::compile::task::SlotId;
use crate::prove::ground::Case;

/// Exactly `count` of some marks are set.
pub struct Count {
    /// No two are of one slot.
    pub marks: Vec<Mark>,
    pub count: usize,
}

/// A test of one slot, which has at most 64 values.
#[derive(Clone, Copy)]
pub struct Mark {
    pub slot: SlotId,
    /// A bit for each value at which the mark is set.
    pub values: u64,
}

impl Mark {
    fn is_set_at(self, value: usize) -> bool {
        self.values >> value & 1 == 1
    }

    /// `None` if it is set in some of a case's states, and not in others.
    fn is_set_in(self, case: &Case) -> Option<bool> {
        let mut values = case.values(self.slot)?.ones();
        let is_set = self.is_set_at(values.next()?);
        values.all(|value| self.is_set_at(value) == is_set).then_some(is_set)
    }
}

impl Fact for Count {
    fn slots(&self) -> Vec<SlotId> {
        self.marks.iter().map(|mark| mark.slot).collect()
    }

    fn holds_in(&self, state: &[usize]) -> bool {
        self.marks
            .iter()
            .filter(|mark| mark.is_set_at(state[mark.slot]))
            .count()
            == self.count
    }

    fn excludes(&self, case: &Case) -> bool {
        let mut least = 0;
        let mut most = 0;
        for mark in &self.marks {
            let is_set = mark.is_set_in(case);
            least += usize::from(is_set == Some(true));
            most += usize::from(is_set != Some(false));
        }
        self.count < least || most < self.count
    }

    fn is_kept_by(&self, case: &Case) -> bool {
        let mut before = 0;
        let mut after = 0;
        for mark in &self.marks {
            let Some(value) = case.new_value(mark.slot) else { continue };
            let Some(was_set) = mark.is_set_in(case) else { return false };
            before += usize::from(was_set);
            after += usize::from(mark.is_set_at(value));
        }
        before == after
    }
}
