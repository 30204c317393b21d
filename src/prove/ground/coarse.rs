//! Gives a task's transitions and ends.

use super::budget::StepBudget;
use super::cone::Cone;
use super::knowledge::{Contradiction, Knowledge};
use crate::compile::task::{FactoredTask, Holds, SlotId, Term};

/// Grounds one task coarsely. What it gives is true of the states that can be reached.
pub struct CoarseGrounder<'c> {
    pub(super) factored: &'c FactoredTask,
    pub(super) budget: &'c StepBudget<'c>,
    /// The slots that no move assigns, such as the length of many a list, with their values.
    frozen: Vec<(SlotId, usize)>,
}

impl<'c> CoarseGrounder<'c> {
    /// `samples` are packed states, the start first.
    pub fn new(factored: &'c FactoredTask, samples: &[u64], budget: &'c StepBudget) -> Self {
        let task = &factored.task;
        let layout = &task.layout;
        // A move that the task cannot give may assign anything.
        let mut may_change = vec![task.unknown_moves != Term::FALSE; layout.slots.len()];
        for &(slot, _) in task.operators.iter().flat_map(|operator| &operator.effects) {
            may_change[slot] = true;
        }
        let mut frozen = Vec::new();
        for (id, slot) in layout.slots.iter().enumerate() {
            let is_sorted = matches!(slot.holds, Holds::Piece(_)) && !layout.is_alone(id);
            if !may_change[id] && !is_sorted {
                frozen.push((id, slot.field.get(&samples[..layout.words]) as usize));
            }
        }
        Self { factored, budget, frozen }
    }

    /// What is known of the states in which a flag is set. `None` if there are none.
    pub(super) fn where_set<'k>(&self, cone: &'k Cone<'k>, flag: Term) -> Option<Knowledge<'k>> {
        let mut known = Knowledge::where_set(cone, flag).ok()?;
        for &(slot, at_start) in &self.frozen {
            known.narrow(slot, |value| value == at_start).ok()?;
        }
        self.keep_apart(&mut known).ok()?;
        Some(known)
    }

    /// Draws conclusions, also from the language's rule that solid pieces never share a cell.
    pub(super) fn keep_apart(&self, known: &mut Knowledge) -> Result<(), Contradiction> {
        let classes = self.factored.meanings.pieces.iter();
        let solids = classes.filter(|class| class.is_solid && class.slots.len() == 1);
        for placed in solids.clone() {
            let domain = known.valuation.domains[placed.slots.start].as_ref();
            let only = domain.filter(|values| values.count_ones(..) == 1);
            let Some(value) = only.and_then(|values| values.minimum()) else { continue };
            let taken = &placed.cells[value];
            for other in solids.clone().filter(|other| other.slots != placed.slots) {
                let is_free =
                    |value: usize| !other.cells[value].iter().any(|cell| taken.contains(cell));
                known.narrow(other.slots.start, is_free)?;
            }
        }
        known.propagate()
    }
}
