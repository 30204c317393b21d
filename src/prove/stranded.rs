//! Finds a piece to blame for a level that has no solution.

use super::pruned_abstraction::PrunedAbstraction;
use super::tokens::{KindId, TokenEncoding};
use crate::compile::task::FactoredTask;
use crate::language::model::{BodyId, State};
use crate::search::algorithm::SearchBudget;

/// What an explanation may spend on grounding. The answer is already known, and should not wait
/// long.
const GROUNDING_STEPS: u64 = 1 << 23;

/// The first piece that can never get from where it starts to any place that the goal allows it.
pub fn stranded_piece(
    task: &FactoredTask,
    start: &State,
    budget: &mut SearchBudget,
) -> Option<BodyId> {
    let layout = &task.task.layout;
    let words = task.packing.packed(start);
    let PrunedAbstraction { abstraction, live_places } =
        PrunedAbstraction::new(task, &words, GROUNDING_STEPS, budget).ok()?;

    // If the goal can never hold, or a driver can never meet it, no piece is to blame.
    let can_meet_a_goal = |&driver: &KindId| {
        abstraction
            .goals
            .iter()
            .any(|goal| !goal[driver].is_disjoint(&live_places[driver]))
    };
    if !abstraction.drivers.iter().all(can_meet_a_goal) {
        return None;
    }

    let originals = task.packing.originals(start, |body| body);
    let first_stranded_of = |&kind: &KindId| {
        let TokenEncoding::SlotPerToken { slots, .. } = &abstraction.kinds[kind].encoding else {
            return None;
        };
        // A follower that is a variable has no class.
        let class = layout.classes.iter().find(|class| class.slots == *slots)?;
        let members = class.slots.clone().zip(&class.bodies);
        let stranded = members.filter(|&(slot, _)| {
            !live_places[kind].contains(layout.slots[slot].field.get(&words) as usize)
        });
        let bodies = stranded.map(|(_, &body)| originals[body]);
        bodies.filter(|&body| start.find(body).is_some()).min()
    };
    abstraction.followers.iter().filter_map(first_stranded_of).min()
}
