//! Lists several best solutions.

use super::leave::leave;
use crate::base::limits::Limit;
use crate::language::eval::World;
use crate::language::model::{Move, Route, State};
use crate::search::Routes;
use crate::search::algorithm::SearchBudget;

/// What a move of a listed route takes, with its cell and when it is written out.
const BYTES_A_LISTED_MOVE: u64 = 48;

/// The first best routes, in the order of the tie-break. The graph takes `held` bytes.
pub fn list(
    (world, from): (&World, &State),
    routes: &mut Routes,
    wanted: usize,
    mut held: u64,
    budget: &mut SearchBudget,
) -> Result<Vec<Route>, Limit> {
    let mut listed = Vec::new();
    // For each move of the route at hand, the choices that have not been listed, last first.
    let mut forks: Vec<Vec<Move>> = Vec::new();
    while let Some(mut replay) = leave(world, from).ok().filter(|_| listed.len() < wanted) {
        for depth in 0.. {
            if depth == forks.len() {
                let onward = routes.next_moves(&mut replay.machine, &replay.state);
                forks.push(onward.into_iter().rev().collect());
            }
            if forks[depth].last().is_none_or(|choice| replay.make(choice).is_err()) {
                break;
            }
        }
        held +=
            BYTES_A_LISTED_MOVE * (replay.route.steps.len() + replay.route.distinct.len()) as u64;
        budget.check(held)?;
        listed.push(replay.route);
        while forks.pop_if(|choices| choices.len() <= 1).is_some() {}
        let Some(choices) = forks.last_mut() else { break };
        choices.pop();
    }
    Ok(listed)
}
