//! Rules that change their ways late: nothing that was seen near the start may decide an answer.

use super::generators::late_rules::late_puzzle;
use super::oracle::{Oracle, Truth};
use super::*;

const MOST_STATES: usize = 4000;
const LISTED: usize = 2;

/// After how many states a bound is derived. With these, each mechanism has been seen to move, and
/// most twists are still to come.
const STATES_FOR_BOUNDS: [u64; 2] = [5, 20];

/// Holds every way to run a level against the truth. Returns whether a bound was used.
fn hold_against(truth: &Truth, level: &Level) -> bool {
    let world = world_of(level);
    let request = Request { count: true, list: LISTED, ..Request::ROUTE };
    let plain = run(&world, PLAIN, request).outcome;
    assert_eq!(&Truth::of(&plain), truth);

    let bounded =
        STATES_FOR_BOUNDS.map(|states_for_bounds| Thresholds { states_for_bounds, ..BOUNDED });
    let mut has_used_a_bound = false;
    for thresholds in [KERNEL].into_iter().chain(bounded) {
        let Answer { outcome, stats, .. } = run(&world, thresholds, request);
        assert_eq!(&Truth::of(&outcome), truth, "{thresholds:?}");
        assert_eq!(error_of(&outcome), error_of(&plain), "{thresholds:?}");
        has_used_a_bound |= stats.bound.is_some_and(|bound| bound.tables > 0);
    }

    // Bit planes cannot count solutions.
    let on_planes = run(&world, PLANES, Request::ROUTE).outcome;
    assert_eq!(on_planes.route().map(texts), truth.first());
    assert_eq!(matches!(on_planes, Outcome::Error(_)), *truth == Truth::Error);
    has_used_a_bound
}

fn truth_of(level: &Level) -> Option<Truth> {
    Oracle::new(level, MOST_STATES).map(|oracle| oracle.truth(LISTED))
}

#[test]
fn what_holds_near_the_start_is_not_trusted() {
    let seeds = cases(300);
    let mut bounded = 0;
    let mut changed_by_the_twist = 0;
    let mut errors = 0;
    for seed in seeds.clone() {
        let puzzle = late_puzzle(seed);
        let without_twists = with_level(seed, &puzzle.straight, truth_of).expect(&puzzle.straight);
        let test = |level: &Level| {
            let Some(truth) = truth_of(level) else { return };
            bounded += u64::from(hold_against(&truth, level));
            errors += u64::from(truth == Truth::Error);
            changed_by_the_twist += u64::from(Some(truth) != without_twists);
        };
        with_level(seed, &puzzle.twisted, test).expect(&puzzle.twisted);
    }
    assert_coverage(
        bounded * 2 > seeds.end && changed_by_the_twist * 3 > seeds.end && errors * 30 > seeds.end,
        &format!(
            "{bounded} had a bound, {changed_by_the_twist} were changed by a twist, {errors} had an error"
        ),
    );
}
