//! Proves a level unsolvable by *invariants*: numbers that no move changes, and that no goal has.
//!
//! An invariant is a weighted sum of what the slots hold, exactly or modulo some number. It may
//! also count the sign of a permutation.
//!
//! | File | Job |
//! |---|---|
//! | `refuter` | Decides when to try, and takes the steps in order. |
//! | `arrangements` | Guesses which slots hold distinct things. |
//! | `pointers` | Finds what is known wherever a variable has some value, such as where the gap is. |
//! | `permutation` | Proves that those things stay distinct, and gives the sign of each move. |
//! | `guess`, `features`, `lattice` | Guess the weights, by elimination. |
//! | `check` | Accepts the guess only if every move keeps it and it rules out every end. |
//! | `all_dead` | Ends the search. |
//!
//! A state in which the rules may have an error is an end, like a goal, so no invariant hides one.

mod all_dead;
mod arrangements;
mod check;
mod features;
mod guess;
mod lattice;
mod permutation;
mod pointers;
mod refuter;

pub use all_dead::offer_of;
pub use check::{Invariant, Refutation};
pub use refuter::{Refuter, refutation_in_hindsight};
