//! Invariants, counts, switches and relaxed reach, on puzzles that are made for them, and on the
//! same puzzles with one case broken.

use super::any_route::PROBED;
use super::generators::planted::{Planted, planted_puzzle};
use super::oracle::{Oracle, Truth};
use super::*;

const MOST_STATES: usize = 3000;
const LISTED: usize = 2;
/// In a full run, each kind of puzzle is tried with so many seeds.
const SEEDS: u64 = 200;

/// The true answer of a level, and the parts of the bound with which it was found again.
struct Trial {
    truth: Truth,
    parts: Vec<String>,
}

fn trial(level: &Level) -> Option<Trial> {
    let truth = Oracle::new(level, MOST_STATES)?.truth(LISTED);
    let world = world_of(level);
    let request = Request { count: true, list: LISTED, explanation: true, ..Request::ROUTE };
    // Counts are suggested by samples, so the search must have seen a few states.
    let Answer { outcome, stats, .. } =
        run(&world, Thresholds { states_for_bounds: 4, ..BOUNDED }, request);
    assert_eq!(Truth::of(&outcome), truth);
    if truth == Truth::Error {
        assert_eq!(error_of(&outcome), error_of(&run(&world, PLAIN, request).outcome));
    }
    let probed = run(&world, Thresholds { states_for_bounds: 4, ..PROBED }, Request::ROUTE).outcome;
    assert_eq!(probed.route().map(texts), truth.first());
    Some(Trial { truth, parts: stats.bound.map_or(Vec::new(), |bound| bound.parts) })
}

/// In a full run, at least `percent` of the sound puzzles must use a bound whose words have `part`,
/// and the flaw must change the answer of a twentieth of those.
fn check(planted: Planted, part: &str, percent: u64) {
    let seeds = cases(SEEDS);
    let mut used = 0;
    let mut changed = 0;
    for seed in seeds.clone() {
        let puzzle = planted_puzzle(planted, seed);
        let sound = with_level(seed, &puzzle.sound, trial).expect(&puzzle.sound);
        let flawed = with_level(seed, &puzzle.flawed, trial).expect(&puzzle.flawed);
        if let Some(sound) = sound
            && sound.parts.iter().any(|words| words.contains(part))
        {
            used += 1;
            changed += u64::from(flawed.is_some_and(|flawed| flawed.truth != sound.truth));
        }
    }
    assert_coverage(
        used * 100 >= seeds.end * percent && changed * 20 >= used,
        &format!("{used} used it, and a flaw changed {changed} of those"),
    );
}

#[test]
fn the_sign_of_a_permutation_refutes_only_what_has_no_solution() {
    check(Planted::Sliding, "invariant", 30);
}

#[test]
fn a_colouring_refutes_only_what_has_no_solution() {
    check(Planted::Pegs, "invariant", 15);
}

#[test]
fn a_remainder_refutes_only_what_has_no_solution() {
    check(Planted::Counters, "invariant", 25);
}

#[test]
fn the_greatest_integer_is_not_taken_for_no_bound() {
    let text = "board none; var x: -100000..0 = 0; var y: 0..9 = 0
        move down { x -= 2 }; move up { y += 1 }
        goal x + 9223372036854775807 == 9223372036854775801 and y == 2 and x > -7";
    let level = level_of(text).unwrap();
    assert_eq!(run(&world_of(&level), BOUNDED, Request::COST).outcome.cost(), Some(5));
}

#[test]
fn the_equations_of_switches_keep_every_best_route() {
    check(Planted::Lamps, "switches", 50);
}

#[test]
fn a_count_of_neighbours_keeps_every_best_route() {
    check(Planted::Pancakes, "neighbours", 70);
}

#[test]
fn a_count_keeps_every_best_route() {
    check(Planted::Stroke, "count", 25);
}

#[test]
fn two_blind_alleys_are_one_too_many() {
    check(Planted::Stroke, "blind alleys", 20);
}

#[test]
fn what_is_out_of_reach_is_dead() {
    check(Planted::Stroke, "in reach", 25);
}
