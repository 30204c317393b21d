//! The tests that cross several stages, and the fixtures that all tests share.

pub mod fixtures;
mod fuzz;
mod random;
pub mod scale;
