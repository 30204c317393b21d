//! Routes that need not be the best, and the depth-first probe, against the naive search.

use std::cell::RefCell;

use super::generators::random_rules::{Cast, program};
use super::generators::shapes::Shape;
use super::oracle::{Oracle, Truth};
use super::*;
use crate::language::eval::Replay;
use crate::solve::{Demand, Found, solve_watched};

const MOST_STATES: usize = 1500;
/// Every cost counts as a plateau.
pub const PROBED: Thresholds = Thresholds { plateau_factor: 0, ..BOUNDED };

/// Makes a route's moves afresh, and checks that they win at its cost, and no sooner.
pub fn assert_wins(world: &World, route: &Route) {
    let mut replay = Replay::new(world, world.start());
    for taken in route.moves() {
        let has_won = !replay.state.leaving && replay.machine.is_goal(&replay.state) != Ok(false);
        assert!(!has_won, "{:?} goes on past its end", texts(route));
        replay.make(&taken.choice).unwrap();
    }
    assert_eq!(replay.machine.is_goal(&replay.state), Ok(true));
    assert_eq!(replay.route.cost, route.cost);
}

/// Gives a test the world and the truth of each random level that the oracle can search.
fn for_random_levels(full: u64, mut test: impl FnMut(&World, &Truth)) {
    for seed in cases(full) {
        let cast = if seed % 2 == 0 { Cast::Alone } else { Cast::Crowd };
        with_level(seed, &program(seed, Shape::for_seed(seed), cast), |level| {
            if let Some(oracle) = Oracle::new(level, MOST_STATES) {
                test(&world_of(level), &oracle.truth(1));
            }
        });
    }
}

/// Holds the answer to a demand against the truth. Returns whether a finder gave it.
fn hold_demand(world: &World, truth: &Truth, thresholds: Thresholds, demand: Demand) -> bool {
    let Answer { outcome, stats, .. } = run(world, thresholds, Request { demand, ..Request::ANY });
    let Some(route) = outcome.route() else {
        assert_eq!(Truth::of(&outcome), *truth);
        return false;
    };
    assert_wins(world, route);
    // A route may be found before the search comes to an error, and the oracle then has no cost.
    let Some(best) = truth.cost() else { return true };
    match outcome {
        Outcome::Found(Found { ruled_out, .. }) => assert!(ruled_out < Some(best)),
        _ => assert_eq!(route.cost, best),
    }
    if let Demand::Within(factor) = demand {
        assert!(route.cost as f64 <= factor * best as f64, "{} against {best}", route.cost);
    }
    stats.finding.is_some() && matches!(outcome, Outcome::Found(_))
}

#[test]
fn every_route_wins_and_is_as_good_as_was_demanded() {
    let mut found = 0;
    for_random_levels(500, |world, truth| {
        for thresholds in [PLAIN, KERNEL, BOUNDED] {
            for demand in [Demand::Any, Demand::Within(1.5), Demand::Within(1.0)] {
                found += u64::from(hold_demand(world, truth, thresholds, demand));
            }
        }
    });
    assert_coverage(found > 50, &format!("{found} were found"));
}

#[test]
fn a_fallback_route_changes_no_answer_and_outlives_a_limit() {
    let mut kept = 0;
    for_random_levels(500, |world, truth| {
        let outcome = run(world, PROBED, Request::BEST_KNOWN).outcome;
        assert_eq!(outcome.route().map(texts), truth.first());

        let limits = Limits { states: Some(3), ..Limits::default() };
        let thresholds = Thresholds { work_for_fallback: u64::MAX, ..KERNEL };
        let answer = solve(world, Request { thresholds, ..Request::BEST_KNOWN }, &limits);
        if let Some(route) = &answer.found {
            assert_wins(world, route);
            assert!(matches!(answer.outcome, Outcome::Stopped(_)));
            kept += 1;
        }
    });
    assert_coverage(kept > 20, &format!("{kept} had a route at the limit"));
}

#[test]
fn a_watched_search_shows_ever_cheaper_routes_and_ends_with_the_first_best() {
    let mut shown = 0;
    for_random_levels(300, |world, truth| {
        let costs = RefCell::new(Vec::new());
        let on_route = |route: &Route| {
            assert_wins(world, route);
            costs.borrow_mut().push(route.cost);
        };
        let request = Request { thresholds: PROBED, ..Request::ROUTE };
        let outcome = solve_watched(world, request, &Limits::default(), &on_route).outcome;
        assert_eq!(outcome.route().map(texts), truth.first());
        assert!(costs.borrow().is_sorted_by(|earlier, later| earlier > later));
        shown += costs.borrow().len();
    });
    assert_coverage(shown > 10, &format!("{shown} routes were shown"));
}

#[test]
fn a_probe_gives_the_first_best_route() {
    let mut probed = 0;
    for_random_levels(1500, |world, truth| {
        let Answer { outcome, stats, .. } = run(world, PROBED, Request::ROUTE);
        assert_eq!(outcome.cost(), truth.cost());
        assert_eq!(outcome.route().map(texts), truth.first());
        assert_eq!(error_of(&outcome), error_of(&run(world, PLAIN, Request::ROUTE).outcome));
        probed += u64::from(stats.probed.is_some());
    });
    assert_coverage(probed > 20, &format!("{probed} were solved by a probe"));
}

#[test]
fn a_dive_ends_a_puzzle_whose_goal_gives_no_guidance() {
    // Every game is won after 40 moves, and each layer has twice the states of the last.
    let text = "board none; var trail: 1..3000000000000 = 1; var has_won: bool = false
        move go(bit: 0..1) { trail = 2 * trail + bit; has_won = trail >= 1099511627776 }
        goal has_won";
    let level = level_of(text).unwrap();
    let world = world_of(&level);
    let limits = Limits { states: Some(50_000), is_blind: true, ..Limits::default() };
    let outcome = solve(&world, Request::ANY, &limits).outcome;
    assert_wins(&world, outcome.route().expect("a route is found"));
}
