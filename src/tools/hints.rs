//! Hints that lead to the goal, even where no route is proved best.
//!
//! Routes that are found afresh from one state after another may go in circles. So the route of a
//! hint is kept as a plan, and while the player follows it, only a best route takes its place.

use std::time::Duration;

use super::settle::{STATES_FOR_A_PROOF, best_or, best_or_any};
use crate::base::limits::Limits;
use crate::language::eval::{Machine, Replay, World};
use crate::language::model::{Move, Route, State};
use crate::solve::{Found, Outcome, Solution};

/// The player is waiting, and a route is in hand already.
const TIME_FOR_A_PROOF: Duration = Duration::from_secs(2);
/// A proof gets easier as the goal comes nearer, so each hint along a plan tries one. That must not
/// be felt.
const STATES_FOR_A_RETRY: u64 = 300_000;
const TIME_FOR_A_RETRY: Duration = Duration::from_millis(250);

/// The route of an earlier hint.
pub struct HintPlan {
    pub from: State,
    pub moves: Vec<Move>,
    pub is_best: bool,
}

/// A route on from a state, whose first move is the hint. It becomes the new `plan`.
pub fn hint(world: &World, from: &State, plan: &mut Option<HintPlan>, limits: &Limits) -> Outcome {
    let is_plan_best = plan.as_ref().is_some_and(|plan| plan.is_best);
    let outcome = match plan.as_ref().and_then(|plan| plan.rest(world, from)) {
        // What is left of a best route is a best route from there.
        Some(route) if is_plan_best => {
            return Outcome::Solved(Solution { cost: route.cost, route, ..Solution::default() });
        }
        Some(route) => {
            let retry = limits
                .at_most_states(STATES_FOR_A_RETRY)
                .at_most_time(TIME_FOR_A_RETRY);
            best_or(Outcome::Found(Found { route, ruled_out: None }), world, from, &retry).outcome
        }
        None => {
            let for_proof = || {
                limits
                    .at_most_states(STATES_FOR_A_PROOF)
                    .at_most_time(TIME_FOR_A_PROOF)
            };
            best_or_any(world, from, limits, for_proof)
        }
    };
    if let Some(route) = outcome.route() {
        let moves = route.moves().map(|taken| taken.choice.clone()).collect();
        let is_best = matches!(outcome, Outcome::Solved(_));
        *plan = Some(HintPlan { from: from.clone(), moves, is_best });
    }
    outcome
}

impl HintPlan {
    /// What is left of it from a state, if it passes through that state.
    fn rest(&self, world: &World, wanted: &State) -> Option<Route> {
        let mut machine = Machine::new(world);
        let mut state = self.from.clone();
        let mut moves = self.moves.iter();
        while state != *wanted {
            machine.make(moves.next()?, &mut state).ok()?;
        }
        let mut replay = Replay::new(world, state);
        for choice in moves {
            replay.make(choice).ok()?;
        }
        Some(replay.route)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compile::compact_world;
    use crate::language::check::{Detail, NoFiles};
    use crate::tools::load::{Input, load};

    const COUNTER: &str = "board none; var n: 0..999 = 0; goal n == 60
        move one { n += 1 }; move ten { n += 10 }; move back { n -= 1 }";

    #[test]
    fn a_plan_is_followed_until_a_proof_replaces_it() {
        let checked = load(Input::new("a.maze", COUNTER), &mut NoFiles, Detail::Running).checked;
        let world = compact_world(checked.levels[0].level.as_ref().unwrap());
        let moves = vec![Move::Rule(0, Default::default()); 60];
        let mut plan = Some(HintPlan { from: world.start(), moves, is_best: false });
        let limits = Limits { states: Some(12), ..Limits::default() };

        let mut state = world.start();
        let mut statuses = Vec::new();
        let mut cost_before = u64::MAX;
        loop {
            let outcome = hint(&world, &state, &mut plan, &limits);
            let route = outcome.route().unwrap();
            assert!(route.cost < cost_before);
            cost_before = route.cost;
            statuses.push(outcome.status());
            let Some(first) = route.moves().next() else { break };
            Machine::new(&world).make(&first.choice, &mut state).unwrap();
        }
        statuses.dedup();
        assert_eq!(statuses, ["found", "solved"]);
        assert_eq!(Machine::new(&world).is_goal(&state), Ok(true));
    }
}
