//! Bounds by counting: if a move takes at most `k` from a count, and every end has at most so many,
//! the moves that remain are at least the excess over `k`. None of them needs a table.
//!
//! `candidates` suggests what to count, and `excess` proves how fast each of those can fall.
//! `neighbours` counts the pairs in a row that the goal parts. `rate` is what they share.

mod candidates;
mod excess;
mod neighbours;
mod rate;

pub use candidates::is_anything_used_up;
pub use excess::count_bound;
pub use neighbours::neighbour_bound;
