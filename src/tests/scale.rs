//! How many cases the seeded tests try. `MAZE_TEST_SCALE` multiplies all of them.

/// The `MAZE_TEST_SCALE` at which `.ci/run` tests. Each test states its counts for this scale.
const FULL_SCALE: u64 = 10;

fn scale() -> u64 {
    std::env::var("MAZE_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// The seeds to try, of a test that tries `full` of them at the full scale.
pub fn cases(full: u64) -> std::ops::Range<u64> {
    0..(full * scale()).div_ceil(FULL_SCALE)
}

/// How often something must be reached, if a test at the full scale must reach it `full` times.
pub fn floor(full: u64) -> u64 {
    full * scale() / FULL_SCALE
}
