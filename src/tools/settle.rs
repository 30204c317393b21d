//! For work that needs some route, and would rather have the best.
//!
//! A route is found first, so that it is in hand whenever the proof is given up.

use crate::base::limits::Limits;
use crate::language::eval::World;
use crate::language::model::State;
use crate::solve::{Answer, Outcome, Request, solve_from};

/// The states after which a proof is given up, if nobody has asked for it. They take a few seconds.
pub const STATES_FOR_A_PROOF: u64 = 5_000_000;

/// A best route if one is proved within the limits that `for_proof` gives, or else some route.
/// Those limits are asked for once a route is found.
pub fn best_or_any(
    world: &World,
    from: &State,
    limits: &Limits,
    for_proof: impl FnOnce() -> Limits,
) -> Outcome {
    match solve_from(world, from, Request::ANY, limits).outcome {
        found @ Outcome::Found(_) => best_or(found, world, from, &for_proof()).outcome,
        outcome => outcome,
    }
}

/// The first best route if it is proved within the limits, or else the outcome that is `known`.
pub fn best_or(mut known: Outcome, world: &World, from: &State, limits: &Limits) -> Answer {
    let answer = solve_from(world, from, Request::ROUTE, limits);
    let Outcome::Stopped(stopped) = answer.outcome else { return answer };
    if let Outcome::Found(found) = &mut known {
        found.ruled_out = found.ruled_out.max(stopped.ruled_out);
    }
    Answer { outcome: known, ..answer }
}

/// Whether a search for any route has given one that the search for the best might not give. Even
/// one of the best cost need not be the first.
fn is_provisional(answer: &Answer) -> bool {
    answer.outcome.route().is_some() && answer.stats.finding.is_some()
}

/// The route for a picture. A user who sets a limit on states or time gets a proof up to that limit.
pub fn route_to_draw(world: &World, limits: &Limits) -> Outcome {
    let start = world.start();
    let answer = solve_from(world, &start, Request::ANY, limits);
    if !is_provisional(&answer) {
        return answer.outcome;
    }
    let is_limited = limits.states.is_some() || limits.status.timer.timeout().is_some();
    let most_states = if is_limited { u64::MAX } else { STATES_FOR_A_PROOF };
    best_or(answer.outcome, world, &start, &limits.at_most_states(most_states)).outcome
}
