//! The fact that something keeps its number, such as the members of a set or the cells of a symbol.

use super::fact::Fact;
use crate::compile::task::SlotId;
use crate::prove::ground::GroundCase;

/// Every state passes exactly `count` of some tests.
pub struct ConstantCount {
    /// No two are of one slot.
    pub tests: Vec<SlotTest>,
    pub count: usize,
}

/// A test of one slot, which has at most 64 values.
#[derive(Clone, Copy)]
pub struct SlotTest {
    pub slot: SlotId,
    /// A bit for each value that passes.
    pub passing_values: u64,
}

impl SlotTest {
    fn passes(self, value: usize) -> bool {
        self.passing_values >> value & 1 == 1
    }

    /// Whether the states of a case pass. `None` if some do and others do not.
    fn outcome_in(self, case: &GroundCase) -> Option<bool> {
        let mut values = case.values(self.slot)?.ones();
        let first_passes = self.passes(values.next()?);
        let all_agree = values.all(|value| self.passes(value) == first_passes);
        all_agree.then_some(first_passes)
    }
}

impl Fact for ConstantCount {
    fn slots(&self) -> Vec<SlotId> {
        self.tests.iter().map(|test| test.slot).collect()
    }

    fn holds_in(&self, state: &[usize]) -> bool {
        let passed = self.tests.iter().filter(|test| test.passes(state[test.slot]));
        passed.count() == self.count
    }

    fn excludes(&self, case: &GroundCase) -> bool {
        let mut surely_passed = 0;
        let mut perhaps_passed = 0;
        for test in &self.tests {
            let outcome = test.outcome_in(case);
            surely_passed += usize::from(outcome == Some(true));
            perhaps_passed += usize::from(outcome != Some(false));
        }
        self.count < surely_passed || perhaps_passed < self.count
    }

    fn is_kept_by(&self, case: &GroundCase) -> bool {
        // Only the tests of slots that change can alter the count.
        let mut before = 0;
        let mut after = 0;
        for test in &self.tests {
            let Some(new_value) = case.new_value(test.slot) else { continue };
            let Some(passed) = test.outcome_in(case) else { return false };
            before += usize::from(passed);
            after += usize::from(test.passes(new_value));
        }
        before == after
    }
}
