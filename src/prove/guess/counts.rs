//! Has the checker prove the counts that were guessed from samples.

use std::rc::Rc;

use crate::prove::checker::{Checker, Conjecture, ConstantCount, SlotTest};
use crate::prove::ground::{GroundedTask, OutOfSteps};
use crate::prove::tokens::{KindOfToken, PlaceSlot, TokenEncoding};

/// Those candidates that may be of use, and whose number of tokens is proved never to change.
pub fn proved_kinds(
    candidates: Vec<KindOfToken>,
    task: &GroundedTask,
    checker: &mut Checker,
) -> Result<Vec<KindOfToken>, OutOfSteps> {
    let mut kinds = Vec::new();
    let mut in_the_goal = Vec::new();
    let mut possible_drivers = Vec::new();
    for kind in candidates {
        match kind.encoding {
            // It has as many tokens as slots, so there is nothing to prove.
            TokenEncoding::SlotPerToken { .. } => kinds.push(kind),
            _ if kind.is_constrained_by(&task.goal) => in_the_goal.push(kind),
            _ if kind.count == 1 => possible_drivers.push(kind),
            // No pattern would have it.
            _ => {}
        }
    }

    // A heuristic can do without a driver. But what the goal asks for is worth another attempt
    // with more steps, so only that failure is passed on.
    let drivers = keep_proved(possible_drivers, task, checker).unwrap_or_default();
    kinds.extend(keep_proved(in_the_goal, task, checker)?);
    kinds.extend(drivers);
    Ok(kinds)
}

fn keep_proved(
    kinds: Vec<KindOfToken>,
    task: &GroundedTask,
    checker: &mut Checker,
) -> Result<Vec<KindOfToken>, OutOfSteps> {
    let moves = task.moves(kinds.iter().flat_map(KindOfToken::slots).collect())?;
    let conjecture = |kind| Conjecture { fact: Rc::new(count_of(kind)), moves: &moves };
    let conjectures: Vec<Conjecture> = kinds.iter().map(conjecture).collect();
    let verdicts = checker.prove(&conjectures);

    let mut proved = Vec::new();
    for (kind, is_proved) in kinds.into_iter().zip(verdicts) {
        if is_proved {
            proved.push(kind);
        }
    }
    Ok(proved)
}

fn count_of(kind: &KindOfToken) -> ConstantCount {
    let TokenEncoding::SlotPerPlace(places) = &kind.encoding else {
        unreachable!("no other count is guessed")
    };
    let is_occupied =
        |place: &PlaceSlot| SlotTest { slot: place.slot, passing_values: place.occupied_values };
    ConstantCount { tests: places.iter().map(is_occupied).collect(), count: kind.count }
}
