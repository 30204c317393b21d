//! Random rules: bit planes against brute force, on every shape of board.

use super::generators::random_rules::{Cast, program};
use super::generators::shapes::Shape;
use super::oracle::Oracle;
use super::*;
use crate::solve::Storage;

/// How many programs are written for each shape, and how many of those must run on planes.
const ROUNDS: u64 = 50;
const FLOOR: u64 = 15;
const MOST_STATES: usize = 4000;

/// Returns whether planes took the rules.
fn hold_planes(level: &Level) -> bool {
    let world = world_of(level);
    if crate::compile::planes(&world, &world.start(), PLANES).is_none() {
        return false;
    }
    let Some(oracle) = Oracle::new(level, MOST_STATES) else { return false };
    let planes = run(&world, PLANES, Request::ROUTE);
    let plain = run(&world, PLAIN, Request::ROUTE);
    assert_eq!(planes.outcome.route().map(texts), oracle.truth(1).first());
    assert_eq!(planes.outcome.status(), plain.outcome.status());
    assert_eq!(planes.outcome.cost(), plain.outcome.cost());
    assert_eq!(planes.stats.states, plain.stats.states);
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
        assert_coverage(
            on_planes >= floor(FLOOR),
            &format!("{on_planes} on planes with {}", shape.declaration()),
        );
    }
}
