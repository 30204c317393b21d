//! Random rules: the search of packed states, with and without a kernel and bounds, against brute force.

use super::generators::random_rules::{Cast, program, program_with_weather};
use super::generators::shapes::Shape;
use super::oracle::{Oracle, Truth};
use super::*;
use crate::language::model::{Cell, Goal, GoalPicture, LevelParts};

const LISTED: usize = 3;
const MOST_STATES: usize = 1500;

/// Holds each way to search packed states against the oracle. Returns whether the level has a solution.
pub fn hold_against(oracle: &Oracle, world: &World) -> bool {
    let truth = oracle.truth(LISTED);
    let request = Request { count: true, list: LISTED, ..Request::ROUTE };
    let ways = [PLAIN, KERNEL, BOUNDED, SHIPPED];
    let outcomes = ways.map(|thresholds| run(world, thresholds, request).outcome);
    for (outcome, thresholds) in outcomes.iter().zip(ways) {
        assert_eq!(Truth::of(outcome), truth, "{thresholds:?}");
        assert_eq!(outcome.route().map(texts), truth.first(), "{thresholds:?}");
        assert_eq!(error_of(outcome), error_of(&outcomes[0]), "{thresholds:?}");
    }
    if let Truth::Solved { cost, .. } = truth {
        assert_no_limit_rules_out(cost, world);
    }
    truth.first().is_some()
}

/// Under a bound, the cost of a layer is not that of its states.
fn assert_no_limit_rules_out(cost: u64, world: &World) {
    for states in [4, 16] {
        let limits = Limits { states: Some(states), ..Limits::default() };
        let request = Request { thresholds: BOUNDED, ..Request::COST };
        if let Outcome::Stopped(stopped) = solve(world, request, &limits).outcome {
            assert!(stopped.ruled_out < Some(cost), "{stopped}, but one costs {cost}");
        }
    }
}

/// A kernel that errs off the best route still shows in the whole graph.
fn assert_same_graph(level: &Level) {
    let goal = GoalPicture { pieces: vec![(Cell::new(1, 1), '?'.into())], tiles: Vec::new() };
    #[expect(clippy::disallowed_methods, reason = "no file may have a goal that nothing meets")]
    let endless =
        Level::unchecked(LevelParts { goal: Goal::Picture(goal), ..LevelParts::clone(level) });
    let count_states = |thresholds| {
        let limits = Limits { states: Some(2 * MOST_STATES as u64), ..Limits::default() };
        let Answer { outcome, stats } =
            solve(&world_of(&endless), Request { thresholds, ..Request::COST }, &limits);
        matches!(outcome, Outcome::Unsolvable(_)).then_some(stats.states)
    };
    assert_eq!(count_states(PLAIN), count_states(KERNEL));
}

fn check_packed_states(cast: Cast) {
    let mut compiled = 0;
    let mut searched = 0;
    let mut solved = 0;
    let seeds = cases(400);
    for seed in seeds.clone() {
        with_level(seed, &program(seed, Shape::for_seed(seed), cast), |level| {
            let world = world_of(level);
            compiled += u64::from(lockstep::walk(&world).is_some());
            let Some(oracle) = Oracle::new(level, MOST_STATES) else { return };
            solved += u64::from(hold_against(&oracle, &world));
            assert_same_graph(level);
            searched += 1;
        });
    }
    assert_coverage(
        compiled * 4 > seeds.end * 3 && searched * 2 > seeds.end && solved * 4 > searched,
        &format!("{compiled} compiled, {searched} searched, {solved} solved"),
    );
}

#[test]
fn a_timeline_stands_for_what_evolves_by_itself() {
    let seeds = cases(400);
    let mut timed = 0;
    for seed in seeds.clone() {
        with_level(seed, &program_with_weather(seed, Shape::for_seed(seed)), |level| {
            let world = world_of(level);
            timed += u64::from(lockstep::walk(&world).is_some_and(|compiled| compiled.ticks > 2));
            if let Some(oracle) = Oracle::new(level, MOST_STATES / 4) {
                hold_against(&oracle, &world);
            }
        });
    }
    assert_coverage(timed * 6 > seeds.end, &format!("{timed} have a timeline"));
}

#[test]
fn packed_states_agree_on_rules_for_one_piece() {
    check_packed_states(Cast::Alone);
}

#[test]
fn packed_states_agree_on_rules_for_many_pieces() {
    check_packed_states(Cast::Crowd);
}
