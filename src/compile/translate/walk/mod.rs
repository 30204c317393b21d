//! The walk over the normal form. It is the only part that knows the rules' syntax, and the only
//! one that recurses over it. For each node it works out the operands, in the evaluator's order,
//! and hands them to one of the layers below.
#![deny(clippy::wildcard_enum_match_arm)]

mod domain;
mod expression;
mod pieces;
mod statement;
mod variables;
mod walker;
mod ways;

pub use walker::RuleWalker;
