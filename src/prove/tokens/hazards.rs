//! A *hazard* is a state that no bound may put off or pass over: the rules may have an error there,
//! or its moves are unknown. It counts as a goal, so its estimate is 0.
//!
//! Each such goal weakens the bound, and one that could hold anywhere leaves none. So it pays to
//! prove that a hazard is never reached, as where a divisor's domain has a 0 that no move assigns.

use std::collections::BTreeSet;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use crate::compile::task::{Holds, SlotId, Task};
use crate::prove::ground::{Case, Grounder, MOST_GOAL_CASES, Moves, values_of};
use crate::prove::proof::{Checker, Guess, Within};

/// Slots that share their values: one alone, or those of interchangeable pieces.
struct Range {
    slots: Vec<SlotId>,
    moves: Rc<Moves>,
    /// The values that they have been found able to take.
    values: FixedBitSet,
}

/// Guesses the values of the slots that some hazards depend on, and has the checker prove that.
/// `start` has the value of each slot.
pub fn prove_ranges(hazards: &[Case], start: &[usize], grounder: &Grounder, checker: &mut Checker) {
    let task = grounder.task;
    let mut groups = BTreeSet::new();
    for hazard in hazards.iter().filter(|hazard| checker.allows(hazard)) {
        let constrained = (0..start.len()).filter(|&slot| hazard.constrains(slot));
        groups.extend(constrained.map(|slot| slots_like(task, slot)));
    }

    // Each group is grounded by itself, since together their cases would multiply.
    let mut grounder = grounder.shared_among(groups.len());
    let mut ranges = Vec::new();
    for slots in groups {
        let Ok(moves) = grounder.moves(slots.clone()) else { continue };
        let mut values = FixedBitSet::with_capacity(values_of(task, slots[0]).unwrap_or(0));
        values.extend(slots.iter().map(|&slot| start[slot]));
        ranges.push(Range { slots, moves, values });
    }
    grow(&mut ranges);

    let mut guesses = Vec::new();
    for Range { slots, moves, values } in &ranges {
        let fact = Rc::new(Within { slots: slots.clone(), values: values.clone() });
        guesses.push(Guess { fact, moves });
    }
    checker.prove(&guesses);
}

/// Cases that cover every hazard which has not been proved impossible, and few enough for goals.
pub fn possible(mut hazards: Vec<Case>, checker: &Checker) -> Vec<Case> {
    hazards.retain(|hazard| checker.allows(hazard));
    if hazards.len() <= MOST_GOAL_CASES {
        return hazards;
    }
    Case::covering(hazards).into_iter().collect()
}

fn slots_like(task: &Task, slot: SlotId) -> Vec<SlotId> {
    match task.layout.slots[slot].holds {
        Holds::Piece(body) => task.layout.class_of(body).slots.clone().collect(),
        Holds::Variable { .. } | Holds::Tiles { .. } | Holds::Tick => vec![slot],
    }
}

/// Adds the values that moves can bring about from those found so far, until there are no more.
fn grow(ranges: &mut [Range]) {
    let moves: Vec<Rc<Moves>> = ranges.iter().map(|range| range.moves.clone()).collect();
    let mut waiting = Vec::new();
    for (range, moves) in moves.iter().enumerate() {
        waiting.extend(moves.cases().iter().map(|case| (range, case)));
    }
    loop {
        let before = waiting.len();
        waiting.retain(|&(range, case)| {
            let is_ready = ranges.iter().all(|range| range.meets(case));
            if is_ready {
                ranges[range]
                    .values
                    .extend(case.changes.iter().map(|change| change.to));
            }
            !is_ready
        });
        if waiting.len() == before {
            return;
        }
        // A counter's cases come in the order of its values, so one sweep each way finds them all.
        waiting.reverse();
    }
}

impl Range {
    /// Whether each of its slots can have a value that a case allows.
    fn meets(&self, case: &Case) -> bool {
        let mut domains = self.slots.iter().filter_map(|&slot| case.values(slot));
        domains.all(|domain| !domain.is_disjoint(&self.values))
    }
}
