//! Lists several best solutions.

use super::leave::leave;
use super::solver::Solver;
use crate::base::limits::Limit;
use crate::language::eval::Replay;
use crate::language::model::{Move, Route};
use crate::search::Routes;

/// About the memory that a move of a listed route takes, with its cell and when it is written out.
const BYTES_PER_LISTED_MOVE: u64 = 48;

/// As many of the first best routes as are requested, in the order of the tie-break. It walks them
/// depth first, and replays each from the start. The graph takes `held` bytes meanwhile.
pub fn list(solver: &mut Solver, routes: &mut Routes, mut held: u64) -> Result<Vec<Route>, Limit> {
    let mut listed = Vec::new();
    // For each move of the route at hand, the choices that are not finished with. They are in reverse
    // order, so the route takes the last of each.
    let mut forks: Vec<Vec<Move>> = Vec::new();
    while listed.len() < solver.request.list {
        let Ok(mut replay) = leave(solver.world, solver.from) else { break };
        follow(&mut forks, routes, &mut replay);
        let route = replay.route;
        held += BYTES_PER_LISTED_MOVE * (route.steps.len() + route.distinct.len()) as u64;
        solver.budget.check(held)?;
        listed.push(route);

        // The next route parts from this one at the last fork that has another choice.
        while forks.last().is_some_and(|choices| choices.len() <= 1) {
            forks.pop();
        }
        let Some(choices) = forks.last_mut() else { break };
        choices.pop();
    }
    Ok(listed)
}

/// Makes the move that each fork stands at, and then the first best moves to the goal. It adds a fork
/// for each of those.
fn follow(forks: &mut Vec<Vec<Move>>, routes: &mut Routes, replay: &mut Replay) {
    for depth in 0.. {
        if depth == forks.len() {
            let mut onward = routes.next_moves(&mut replay.machine, &replay.state);
            onward.reverse();
            forks.push(onward);
        }
        let Some(choice) = forks[depth].last() else { return };
        if replay.make(choice).is_err() {
            return;
        }
    }
}
