//! The *abstraction* of a level: a simpler puzzle, in which operators shift tokens from place to
//! place. It allows every true move and goal, and perhaps more, so it never costs more to solve.
//!
//! `derive` has the steps in order, and `token_puzzle` has the result.

mod derive;
mod from_cases;
mod gaps;
mod mutexes;
mod operator;
mod roles;
mod token_puzzle;

pub use derive::{NoAbstraction, derive};
pub use operator::{AbstractOperator, TokenShift, merge_alike};
pub use token_puzzle::{Abstraction, MOST_TOKENS};
