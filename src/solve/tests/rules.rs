//! Random rules: the kernel, the planes and `analyze`, each against brute force.

use super::oracle::{Oracle, Truth};
use super::random_rules::{Cast, program};
use super::*;
use crate::analysis::analyze;
use crate::model::{Cell, Goal, LevelParts};
use crate::solve::{Outcome, Storage};

const LISTED: usize = 3;

/// Visits each random level that is well formed and small enough. Returns how many those were.
fn for_each_level(cast: Cast, count: u64, mut visit: impl FnMut(&World, &Oracle, &str)) -> usize {
    let tested = cases(count).filter_map(|seed| {
        let text = program(seed, cast);
        let level = level_of(&text)?;
        let world = World::new(&level);
        Oracle::new(&world).map(|oracle| visit(&world, &oracle, &format!("seed {seed}:\n{text}")))
    });
    tested.count()
}

fn truth_of(outcome: &Outcome) -> Truth {
    match outcome {
        Outcome::Solved(best) => Truth::Solved {
            cost: best.cost,
            count: (&best.count).try_into().unwrap(),
            first: best.listed.iter().map(texts).collect(),
        },
        Outcome::Unsolvable(_) => Truth::Unsolvable,
        Outcome::Error(_) => Truth::Error,
        Outcome::Stopped(_) => panic!("there is no limit"),
    }
}

fn first_of(truth: &Truth) -> Option<Vec<String>> {
    if let Truth::Solved { first, .. } = truth { first.first().cloned() } else { None }
}

fn check_packed_states(cast: Cast) {
    let (mut solved, mut compiled) = (0, 0);
    let tested = for_each_level(cast, 600, |world, oracle, case| {
        let truth = oracle.truth(LISTED);
        for thresholds in [PLAIN, KERNEL] {
            let Answer { outcome, stats } =
                run(world, thresholds, Request { count: true, list: LISTED, ..Request::ROUTE });
            assert_eq!(truth_of(&outcome), truth, "{thresholds:?}, {case}");
            assert_eq!(outcome.route().map(texts), first_of(&truth), "{thresholds:?}, {case}");
            compiled +=
                usize::from(matches!(stats.storage, Storage::Packed { is_compiled: true, .. }));
        }
        // A kernel that errs off the best route still shows in the whole graph.
        #[expect(clippy::disallowed_methods, reason = "no file may have a goal that nothing meets")]
        let endless = Level::unchecked(LevelParts {
            goal: Goal::Picture(vec![(Cell::new(1, 1), '?'.into())]),
            ..LevelParts::clone(world.level)
        });
        let [plain, kernel] = [PLAIN, KERNEL].map(|thresholds| {
            let limits = Limits { states: Some(5000), ..Limits::default() };
            let Answer { outcome, stats } =
                solve(&World::new(&endless), Request { thresholds, ..Request::COST }, &limits);
            matches!(outcome, Outcome::Unsolvable(_)).then_some(stats.states)
        });
        assert_eq!(plain, kernel, "{case}");
        solved += usize::from(first_of(&truth).is_some());
    });
    assert!(
        solved * 4 > tested && compiled * 4 > tested * 3 && tested > 300,
        "{tested} tested, {solved} solved, {compiled} compiled"
    );
}

#[test]
fn packed_states_agree_on_rules_for_one_piece() {
    check_packed_states(Cast::Alone);
}

#[test]
fn packed_states_agree_on_rules_for_many_pieces() {
    check_packed_states(Cast::Crowd);
}

#[test]
fn planes_agree_wherever_they_take_the_rules() {
    let mut on_planes = 0;
    for cast in [Cast::Relative, Cast::Alone] {
        for_each_level(cast, 400, |world, oracle, case| {
            let [planes, plain] =
                [PLANES, PLAIN].map(|thresholds| run(world, thresholds, Request::ROUTE));
            assert_eq!(planes.outcome.route().map(texts), first_of(&oracle.truth(1)), "{case}");
            assert_eq!(
                (planes.outcome.status(), planes.outcome.cost()),
                (plain.outcome.status(), plain.outcome.cost()),
                "{case}"
            );
            if matches!(planes.stats.storage, Storage::Planes { .. }) {
                assert_eq!(planes.stats.states, plain.stats.states, "{case}");
                on_planes += 1;
            }
        });
    }
    assert!(on_planes > 200, "only {on_planes} ran on planes");
}

#[test]
fn analyze_agrees_with_brute_force() {
    let mut with_traps = 0;
    for cast in [Cast::Alone, Cast::Crowd] {
        for_each_level(cast, 500, |world, oracle, case| {
            let (level, found) = (world.level, analyze(world, LISTED, &Limits::default()));
            assert_eq!(truth_of(&found.outcome), oracle.truth(LISTED), "{case}");
            let Some(survey) = found.survey.filter(|_| !oracle.has_fault()) else { return };
            let (traps, way_in) = oracle.traps();
            if level.leaving.is_none() {
                assert_eq!(survey.way_into_trap.as_ref().map(texts), way_in, "{case}");
            }
            // The counts are the oracle's own unless states that no rule can tell apart were merged.
            match cast == Cast::Alone && level.heading_matters(0) && level.leaving.is_none() {
                true => {
                    assert_eq!((survey.states, survey.traps), (oracle.states(), traps), "{case}")
                }
                false => assert!(
                    survey.states <= oracle.states() && (survey.traps == 0) == (traps == 0),
                    "{case}"
                ),
            }
            let reached = oracle.player_cells();
            let unreached = level
                .board
                .topology
                .cells()
                .filter(|cell| !level.board.is_wall(*cell) && !reached.contains(cell));
            assert_eq!(survey.unreached, unreached.collect::<Vec<_>>(), "{case}");
            for (index, (_, without)) in found.needs.iter().enumerate() {
                let lesser = level.without_move(index);
                let truth = Oracle::new(&World::new(&lesser)).unwrap().truth(0);
                assert_eq!(
                    without.cost(),
                    if let Truth::Solved { cost, .. } = truth { Some(cost) } else { None },
                    "{case}"
                );
            }
            with_traps += usize::from(traps > 0 && found.outcome.cost().is_some());
        });
    }
    assert!(with_traps > 20, "only {with_traps} solvable levels had traps");
}
