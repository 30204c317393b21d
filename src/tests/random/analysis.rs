//! Random rules: `analyze` against brute force.

use super::oracle::{Oracle, Truth};
use super::random_rules::{Cast, program};
use super::shapes::Shape;
use super::*;
use crate::tools::analysis::analyze;

const LISTED: usize = 3;
const MOST_STATES: usize = 1500;

#[test]
fn analyze_agrees_with_brute_force() {
    let mut with_traps = 0;
    for cast in [Cast::Alone, Cast::Crowd] {
        for seed in cases(300) {
            with_level(seed, &program(seed, Shape::for_seed(seed), cast), |level| {
                let Some(oracle) = Oracle::new(level, MOST_STATES) else { return };
                let found = analyze(&World::new(level), LISTED, &Limits::default());
                assert_eq!(Truth::of(&found.outcome), oracle.truth(LISTED));
                let Some(survey) = found.survey.filter(|_| !oracle.has_fault()) else { return };
                let (traps, way_in) = oracle.traps();
                if level.leaving.is_none() {
                    assert_eq!(survey.way_into_trap.as_ref().map(texts), way_in);
                }
                // The counts are the oracle's own unless states that no rule can tell apart were merged.
                if cast == Cast::Alone
                    && !level.rules.assigns_symbols
                    && level.heading_matters(0)
                    && level.leaving.is_none()
                {
                    assert_eq!((survey.states, survey.traps), (oracle.states(), traps));
                } else {
                    assert!(survey.states <= oracle.states() && (survey.traps == 0) == (traps == 0))
                }
                let reached = oracle.player_cells();
                let unreached = level
                    .board
                    .topology
                    .cells()
                    .filter(|cell| !level.board.is_wall(*cell) && !reached.contains(cell));
                assert_eq!(survey.unreached, unreached.collect::<Vec<_>>());
                for (index, without) in found.needs.iter().map(|need| &need.outcome).enumerate() {
                    let lesser = level.without_move(index);
                    let truth = Oracle::new(&lesser, MOST_STATES).unwrap().truth(0);
                    assert_eq!(
                        without.cost(),
                        if let Truth::Solved { cost, .. } = truth { Some(cost) } else { None }
                    );
                }
                with_traps += u64::from(traps > 0 && found.outcome.cost().is_some());
            });
        }
    }
    assert!(with_traps > floor(20), "only {with_traps} solvable levels had traps");
}
