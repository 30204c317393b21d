//! Finds the slots of two values that every end fixes alike, and that each move either always
//! switches or never does.

use std::collections::BTreeMap;

use crate::compile::task::{BitField, ExplicitTask, FactoredTask, Holds, SlotId};
use crate::prove::ground::{CoarseGrounder, Fineness, OutOfSteps, SlotTransition, StepBudget};

/// Fewer switches have so few settings that a table does as well.
const LEAST_SWITCHES: usize = 4;

/// A level, as far as its switches go.
pub struct SwitchSystem {
    pub switches: Vec<Switch>,
    /// No two switch the same, and none switches nothing.
    pub presses: Vec<Press>,
}

pub struct Switch {
    pub field: BitField,
    /// Its value in every end.
    pub wanted: u64,
}

pub struct Press {
    /// Indexes of switches, in ascending order.
    pub switched: Vec<usize>,
    pub cost: u64,
}

impl SwitchSystem {
    /// `samples` are packed states, the start first. `None` if there are too few switches.
    pub fn find(
        factored: &FactoredTask,
        samples: &[u64],
        budget: &StepBudget,
    ) -> Result<Option<Self>, OutOfSteps> {
        let task = &factored.task;
        let layout = &task.layout;
        let mut slots: Vec<SlotId> = (0..layout.slots.len()).collect();
        // Sorting would pass values between the slots of pieces.
        slots.retain(|&slot| {
            let slot = &layout.slots[slot];
            slot.greatest == 1 && !matches!(slot.holds, Holds::Piece(_))
        });
        if slots.len() < LEAST_SWITCHES || keeps_its_count(task, &slots, samples) {
            return Ok(None);
        }
        let grounder = CoarseGrounder::new(factored, samples, budget);
        let ends = grounder.ends()?;
        let wanted = |slot: SlotId| {
            let value = ends.first()?.only_value(slot)?;
            ends.iter()
                .all(|end| end.only_value(slot) == Some(value))
                .then_some(value as u64)
        };
        slots.retain(|&slot| wanted(slot).is_some());
        if slots.len() < LEAST_SWITCHES {
            return Ok(None);
        }

        let moves = grounder.transitions(Fineness::Functions)?;
        budget.spend(moves.len() * slots.len() * 4);
        budget.check()?;
        slots.retain(|&slot| moves.iter().all(|own| is_switched(slot, own).is_some()));
        if slots.len() < LEAST_SWITCHES {
            return Ok(None);
        }
        let switch = |&slot: &SlotId| Switch {
            field: layout.slots[slot].field,
            wanted: wanted(slot).unwrap_or(0),
        };
        let switches = slots.iter().map(switch).collect();
        Ok(Some(Self { switches, presses: presses(&slots, &moves) }))
    }
}

/// Whether as many slots are set in every sample. They are then things that move, not switches.
fn keeps_its_count(task: &ExplicitTask, slots: &[SlotId], samples: &[u64]) -> bool {
    let layout = &task.layout;
    let count = |state| {
        slots
            .iter()
            .map(|&slot| layout.slots[slot].field.get(state))
            .sum::<u64>()
    };
    let mut counts = samples.chunks_exact(layout.words).map(count);
    let at_start = counts.next();
    counts.all(|count| Some(count) == at_start)
}

/// `None` if that differs between the transition's states, or is not known.
fn is_switched(slot: SlotId, transition: &SlotTransition) -> Option<bool> {
    let Some(assignment) = transition.assignment_to(slot) else { return Some(false) };
    let map = assignment.map.as_ref().filter(|_| assignment.source == slot)?;
    let mut outcomes = transition.from.telling_values(slot).map(|old| map.at(old) != old);
    let first = outcomes.next()?;
    outcomes.all(|outcome| outcome == first).then_some(first)
}

fn presses(slots: &[SlotId], moves: &[SlotTransition]) -> Vec<Press> {
    let mut least_costs: BTreeMap<Vec<usize>, u64> = BTreeMap::new();
    for transition in moves {
        let is_changed = |&index: &usize| is_switched(slots[index], transition) == Some(true);
        let switched: Vec<usize> = (0..slots.len()).filter(is_changed).collect();
        if !switched.is_empty() {
            let least = least_costs.entry(switched).or_insert(u64::MAX);
            *least = transition.cost.min(*least);
        }
    }
    least_costs
        .into_iter()
        .map(|(switched, cost)| Press { switched, cost })
        .collect()
}
