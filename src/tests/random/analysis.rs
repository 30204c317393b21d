//! Random rules: `analyze` against brute force.

use super::generators::random_rules::{Cast, program};
use super::generators::shapes::Shape;
use super::oracle::{Oracle, Truth};
use super::*;
use crate::tools::ablation::{Contribution, Effect, Ingredient};
use crate::tools::analysis::analyze;

const LISTED: usize = 3;
const MOST_STATES: usize = 1500;

/// Holds the analysis of a level against the oracle, if the level is small enough. Returns whether
/// it has both a solution and traps.
fn hold_analysis(level: &Level, cast: Cast) -> bool {
    let Some(oracle) = Oracle::new(level, MOST_STATES) else { return false };
    let found = analyze(&world_of(level), LISTED, &Limits::default());
    assert_eq!(Truth::of(&found.outcome), oracle.truth(LISTED));
    if oracle.has_fault() {
        return false;
    }
    let Some(survey) = found.survey else { return false };

    let traps = oracle.traps();
    if level.leaving.is_none() {
        assert_eq!(survey.way_into_trap.as_ref().map(texts), traps.nearest);
    }
    // The counts are the oracle's own unless states that no rule can tell apart were merged.
    let merges_nothing = cast == Cast::Alone
        && !level.rules.assigns_symbols
        && level.heading_matters(0)
        && level.leaving.is_none();
    if merges_nothing {
        assert_eq!(survey.states, oracle.states());
        assert_eq!(survey.traps, traps.count);
    } else {
        assert!(survey.states <= oracle.states());
        assert_eq!(survey.traps == 0, traps.count == 0);
    }

    let reached = oracle.player_cells();
    let board = &level.board;
    let unreached: Vec<_> = board
        .topology
        .cells()
        .filter(|cell| !board.is_wall(*cell) && !reached.contains(cell))
        .collect();
    assert_eq!(survey.unreached, unreached);

    for Contribution { ingredient, effect } in &found.contributions {
        let Some(lesser) = ingredient.erased_from(level) else { continue };
        let Some(oracle) = Oracle::new(&lesser, MOST_STATES) else { continue };
        let truth = oracle.truth(0);
        // No file gives a level with a named piece that is off the board, so no other test has one.
        if let Ingredient::Piece(_) = ingredient {
            for thresholds in [BYTECODE, KERNEL, BOUNDED] {
                let answer = run(&world_of(&lesser), thresholds, Request::ROUTE);
                assert_eq!(answer.outcome.cost(), truth.cost());
            }
        }
        match effect {
            Effect::Unsettled(_) | Effect::Untried => {}
            Effect::Faulty => assert_eq!(truth, Truth::Error, "{ingredient:?}"),
            Effect::Unsolvable => assert_eq!(truth, Truth::Unsolvable, "{ingredient:?}"),
            _ => assert_eq!(effect.cost(found.outcome.cost().unwrap()), truth.cost()),
        }
    }
    traps.count > 0 && found.outcome.cost().is_some()
}

#[test]
fn analyze_agrees_with_brute_force() {
    let mut with_traps = 0;
    for cast in [Cast::Alone, Cast::Crowd] {
        for seed in cases(300) {
            let text = program(seed, Shape::for_seed(seed), cast);
            if with_level(seed, &text, |level| hold_analysis(level, cast)) == Some(true) {
                with_traps += 1;
            }
        }
    }
    assert_coverage(
        with_traps > floor(20),
        &format!("only {with_traps} solvable levels had traps"),
    );
}
