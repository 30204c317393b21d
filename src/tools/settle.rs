//! For work that needs some route, and would rather have the best.
//!
//! A route is found first, so that it is in hand whenever the proof is given up.

use crate::base::limits::Limits;
use crate::language::eval::World;
use crate::language::model::State;
use crate::solve::{Answer, Found, Outcome, Request, solve_from};

/// The states after which a proof is given up, if nobody has asked for it. They take a few seconds.
pub const STATES_FOR_A_PROOF: u64 = 5_000_000;

/// The best route if it is proved within the limits that `for_proof` gives, or else some route.
/// Those limits are asked for once a route is found.
pub fn best_or_any(
    world: &World,
    from: &State,
    limits: &Limits,
    for_proof: impl FnOnce() -> Limits,
) -> Answer {
    let answer = solve_from(world, from, Request::ANY, limits);
    let Outcome::Found(found) = answer.outcome else { return answer };
    let limits = for_proof();
    best_or(found, world, from, &limits)
}

/// The best route if it is proved within the limits, or else the one that has been `found`.
pub fn best_or(found: Found, world: &World, from: &State, limits: &Limits) -> Answer {
    let answer = solve_from(world, from, Request::ROUTE, limits);
    let Outcome::Stopped(stopped) = answer.outcome else { return answer };
    let ruled_out = found.ruled_out.max(stopped.ruled_out);
    Answer { outcome: Outcome::Found(Found { ruled_out, ..found }), ..answer }
}

/// The route for a picture. A user who sets a limit on states or time gets a proof up to that limit.
pub fn route_to_draw(world: &World, limits: &Limits) -> Outcome {
    let is_limited = limits.states.is_some() || limits.status.timer.timeout().is_some();
    let for_proof = || {
        if is_limited { limits.clone() } else { limits.at_most_states(STATES_FOR_A_PROOF) }
    };
    best_or_any(world, &world.start(), limits, for_proof).outcome
}
