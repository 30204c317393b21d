//! Guesses which values some slots can take, in order to show that a hazard is never reached.
//!
//! A hazard counts as a goal, so each one weakens the heuristic, and one that could hold anywhere
//! leaves none. Many are never reached, as where a divisor's domain has a 0 that no move assigns.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use crate::compile::task::SlotId;
use crate::prove::checker::{Checker, Conjecture, Within};
use crate::prove::ground::{GroundCase, GroundMoves, GroundedTask};

/// The values that have been found for one slot, or for the slots of interchangeable pieces.
struct ReachedValues {
    slots: Range<SlotId>,
    values: FixedBitSet,
}

/// Guesses the values of the slots that hazards depend on, and has the checker prove that.
pub fn prove_ranges(task: &GroundedTask, checker: &mut Checker) {
    let first_slots = slots_of_hazards(task, checker);
    let mut reached = Vec::new();
    let mut moves = Vec::new();
    for &first_slot in &first_slots {
        // Each group of slots is grounded by itself, since together their cases would multiply.
        let slots = task.interchangeable_with(first_slot);
        let Ok(own_moves) = task.moves_on_a_share(slots.clone(), first_slots.len()) else {
            continue;
        };
        let all_values = task.layout.slots[first_slot].listed_values().unwrap_or(0);
        let mut values = FixedBitSet::with_capacity(all_values);
        values.extend(slots.clone().map(|slot| task.start[slot]));
        reached.push(ReachedValues { slots, values });
        moves.push(own_moves);
    }
    add_reachable_values(&mut reached, &moves);

    let mut conjectures = Vec::new();
    for (ReachedValues { slots, values }, moves) in reached.into_iter().zip(&moves) {
        conjectures.push(Conjecture { fact: Rc::new(Within { slots, values }), moves });
    }
    checker.prove(&conjectures);
}

/// The slots that the hazards which are still possible constrain. The first of some
/// interchangeable slots stands for them all.
fn slots_of_hazards(task: &GroundedTask, checker: &Checker) -> BTreeSet<SlotId> {
    let mut first_slots = BTreeSet::new();
    for hazard in task.hazards().filter(|hazard| checker.allows(hazard)) {
        for slot in 0..task.layout.slots.len() {
            if hazard.constrains(slot) {
                first_slots.insert(task.interchangeable_with(slot).start);
            }
        }
    }
    first_slots
}

/// Relaxed reachability: adds the values that moves can bring about from those found so far, until
/// there are no more. `moves` has the cases that change each entry of `reached`.
fn add_reachable_values(reached: &mut [ReachedValues], moves: &[GroundMoves]) {
    let mut waiting = Vec::new();
    for (index, moves) in moves.iter().enumerate() {
        waiting.extend(moves.cases().iter().map(|case| (index, case)));
    }
    loop {
        let before = waiting.len();
        waiting.retain(|&(index, case)| {
            let can_happen = reached.iter().all(|reached| reached.meet(case));
            if can_happen {
                reached[index]
                    .values
                    .extend(case.changes.iter().map(|change| change.to));
            }
            !can_happen
        });
        if waiting.len() == before {
            return;
        }
        // A counter's cases come in the order of its values, so one sweep each way finds them all.
        waiting.reverse();
    }
}

impl ReachedValues {
    /// Whether each of the slots can have a value that a case allows.
    fn meet(&self, case: &GroundCase) -> bool {
        let mut domains = self.slots.clone().filter_map(|slot| case.values(slot));
        domains.all(|domain| !domain.is_disjoint(&self.values))
    }
}
