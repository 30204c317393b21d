//! A *pattern database* holds, for every way to place a few tokens, the least that a win can cost
//! from there. Those few tokens are its *pattern*.
//!
//! `projection` drops all other tokens from the abstraction's operators, so that a condition on one
//! of them may go either way. `backward_search` then solves that small puzzle from every state at
//! once, and `database` looks the costs up.

mod backward_search;
mod cost_partitioning;
mod database;
mod pattern;
mod place_list;
mod projection;
mod regression;
mod work;

pub use cost_partitioning::CostPartitioning;
pub use database::PatternDatabase;
pub use pattern::{TokenPattern, TokensOfKind, binomial};
pub use place_list::PlaceListLayout;
pub use work::work_to_fill;
