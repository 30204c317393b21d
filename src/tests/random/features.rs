//! Every feature on every shape of board, with a floor on how often a kernel and bytecode
//! both run it.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::generators::features::{FEATURES, PATTERN_GOAL, PICTURED_GOAL, features_of};
use super::generators::random_rules::program_with;
use super::generators::shapes::{Pattern, Shape};
use super::oracle::Oracle;
use super::*;

/// How many programs have each feature on each shape, and in how many a kernel must run it.
const ROUNDS: u64 = 4;
const FLOOR: u64 = 2;
/// A feature that is still below the floor gets more programs, up to this many.
const MOST_ROUNDS: u64 = 16;
const FEATURES_IN_A_PROGRAM: usize = 5;
const MOST_STATES: usize = 300;

/// What has been reached on one shape.
#[derive(Debug, Default)]
struct Tally {
    /// How many programs were written.
    written: usize,
    /// How many of them had a kernel.
    compiled: usize,
    /// How many were small enough for the oracle.
    searched: usize,
    /// For each feature, in how many programs a kernel and bytecode ran it.
    features: BTreeMap<&'static str, u64>,
}

impl Tally {
    fn has_reached(&self, feature: usize) -> bool {
        self.features.get(FEATURES[feature].name).unwrap_or(&0) >= &floor(FLOOR)
    }

    fn try_program(&mut self, seed: u64, shape: Shape, featured: &[usize]) {
        let text = program_with(seed, shape, featured);
        self.written += 1;
        with_level(seed, &text, |level| {
            let world = world_of(level);
            if let Some(compiled) = lockstep::walk(&world) {
                self.compiled += 1;
                for &feature in featured {
                    let name = FEATURES[feature].name;
                    let is_reached = match name {
                        PICTURED_GOAL | PATTERN_GOAL => compiled.verdicts.len() == 2,
                        _ => {
                            let name = format!("feature{feature}");
                            compiled.moves.contains(&name)
                                && compiled.moves_by_bytecode.contains(&name)
                        }
                    };
                    *self.features.entry(name).or_default() += u64::from(is_reached);
                }
            }
            if let Some(oracle) = Oracle::new(level, MOST_STATES) {
                packed::hold_against(&oracle, &world);
                self.searched += 1;
            }
        });
    }
}

fn check_every_feature(is_wanted: impl Fn(Shape) -> bool) {
    let mut short = Vec::new();
    for (shape, number) in Shape::all().into_iter().zip(0..) {
        if !is_wanted(shape) {
            continue;
        }
        let mut tally = Tally::default();
        let mut features = features_of(shape);
        for round in cases(MOST_ROUNDS) {
            let mut rng = Rng::with_seed(round * 100 + number);
            rng.shuffle(&mut features);
            for featured in features.chunks(FEATURES_IN_A_PROGRAM) {
                tally.try_program(rng.u64(..), shape, featured);
            }
            if round + 1 >= cases(ROUNDS).end {
                features.retain(|&feature| !tally.has_reached(feature));
            }
        }
        let is_enough =
            tally.compiled * 4 > tally.written * 3 && tally.searched * 4 > tally.written;
        if !(is_enough && features.is_empty()) {
            short.push(format!("{}: {tally:?}", shape.declaration()));
        }
    }
    assert_coverage(short.is_empty(), &short.join("\n"));
}

#[test]
#[ignore = "long"]
fn every_feature_is_compiled_and_right_on_squares() {
    check_every_feature(|shape| shape.pattern == Pattern::Square);
}

#[test]
#[ignore = "long"]
fn every_feature_is_compiled_and_right_with_diagonals() {
    check_every_feature(|shape| shape.pattern == Pattern::Diagonal);
}

#[test]
fn every_feature_is_compiled_and_right_on_hexagons() {
    check_every_feature(|shape| shape.pattern == Pattern::Hex);
}

#[test]
fn every_feature_that_needs_no_board_is_compiled_and_right_without_one() {
    check_every_feature(|shape| shape.pattern == Pattern::None);
}
