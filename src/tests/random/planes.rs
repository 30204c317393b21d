//! Random rules: bit planes against brute force, on every shape of board.

use super::oracle::Oracle;
use super::random_rules::{Cast, program};
use super::shapes::Shape;
use super::*;
use crate::solve::Storage;

/// How many programs are written for each shape, and how many of those must run on planes.
const ROUNDS: u64 = 50;
const FLOOR: u64 = 15;
const MOST_STATES: usize = 4000;

/// Returns whether planes took the rules.
fn hold_planes(level: &Level) -> bool {
    let world = World::new(level);
    if crate::compile::planes(&world, &world.start(), PLANES).is_none() {
        return false;
    }
    let Some(oracle) = Oracle::new(level, MOST_STATES) else { return false };
    let [planes, plain] = [PLANES, PLAIN].map(|thresholds| run(&world, thresholds, Request::ROUTE));
    assert_eq!(planes.outcome.route().map(texts), oracle.truth(1).first());
    assert_eq!(
        (planes.outcome.status(), planes.outcome.cost(), planes.stats.states),
        (plain.outcome.status(), plain.outcome.cost(), plain.stats.states),
    );
    matches!(planes.stats.storage, Storage::Planes { .. })
}

#[test]
fn planes_agree_wherever_they_take_the_rules() {
    for (shape, number) in Shape::with_cells().into_iter().zip(0..) {
        let is_on_planes = |&round: &u64| {
            let cast = if round % 4 == 0 { Cast::Alone } else { Cast::Relative };
            let seed = round * 100 + number;
            with_level(seed, &program(seed, shape, cast), hold_planes) == Some(true)
        };
        let on_planes = cases(ROUNDS).filter(is_on_planes).count() as u64;
        assert!(on_planes >= floor(FLOOR), "{on_planes} on planes with {}", shape.declaration());
    }
}
