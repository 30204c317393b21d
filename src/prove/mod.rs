//! What may prune a search, derived from a level's task: invariants, symmetries, lower bounds on the
//! cost that remains, and dead states.
//!
//! `invariant` refutes a level outright, and `symmetry` finds states of which one stands for all.
//! `prover` asks each `source` for a bound, and keeps those that the `forecast` says would pay.
//! `counts`, `toggles` and `relaxed` each give a bound of one size (`one_shot`).
//!
//! The other sources build *pattern databases*: they solve a smaller puzzle exactly, and take its
//! costs as a heuristic for the real one. `projections` does so over any slots. Over tokens, each
//! stage has a folder or a file, in this order:
//!
//! 1. `ground` turns the task into a *grounded task*, whose moves are split into cases in which it
//!    is plain what changes. No later stage reads the task's circuit.
//! 2. `guess` suggests facts, such as that a set keeps its size. What keeps its number and moves
//!    from place to place is a *token* (`tokens`).
//! 3. `checker` proves or refuses each guess. Only what it has proved is used after this.
//! 4. `abstraction` rewrites the cases as operators that shift tokens.
//! 5. `pattern_database` projects the abstraction onto a few tokens, and searches that backwards
//!    from the goal.
//! 6. `heuristic` combines pattern databases, and `selection` decides which are worth their cost.
//!
//! `routing` searches that abstraction for any route. That is only a suggestion, and proves nothing.
//!
//! Every stage only adds moves and goals, or makes moves cheaper, so each heuristic is consistent.
//! A state in which the rules may have an error counts as a goal, so no heuristic hides one.
//! Every decision is made by counts and never by the clock, so runs repeat.

mod abstraction;
mod checker;
mod counts;
mod forecast;
mod greatest;
mod ground;
mod guess;
mod heuristic;
mod invariant;
mod one_shot;
mod pattern_database;
mod projections;
mod prover;
mod pruned_abstraction;
mod relaxed;
mod routing;
mod selection;
mod source;
mod stranded;
mod symmetry;
mod toggles;
mod tokens;
mod weighted_sum;

pub use forecast::Forecast;
pub use invariant::{Invariant, Refutation, refutation_in_hindsight};
#[cfg(test)]
pub use projections::{ProjectionTable, TableAllowance};
pub use prover::{Prover, SearchProgress};
pub use routing::{Routing, TokenRoute, TokenRouter};
pub use stranded::stranded_piece;
pub use symmetry::{ProvedSymmetries, SeenStates, SymmetryFinder};
pub use weighted_sum::SlotWeights;
