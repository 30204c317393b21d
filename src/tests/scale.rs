//! How many cases the seeded tests try. Each test states its counts for a full run, and
//! `MAZE_TEST_SCALE` says what percentage of them to try.

use std::ops::Range;

/// The scale at which `.ci/run` tests.
const FULL_SCALE: u64 = 100;

fn scale() -> u64 {
    std::env::var("MAZE_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// The seeds to try, of a test that tries `full` of them in a full run.
pub fn cases(full: u64) -> Range<u64> {
    0..(full * scale()).div_ceil(FULL_SCALE)
}

/// How often something must be reached, if a full run must reach it `full` times.
pub fn floor(full: u64) -> u64 {
    full * scale() / FULL_SCALE
}

/// Fails if a test's seeds reached too little of what it is meant to test. Each floor is set close
/// to what the seeds of a full run reach. Other seeds may miss it by chance, so no other scale
/// is judged.
#[track_caller]
pub fn assert_coverage(is_enough: bool, reached: &str) {
    assert!(is_enough || scale() != FULL_SCALE, "too little was reached: {reached}");
}
