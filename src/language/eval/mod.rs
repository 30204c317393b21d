//! The plain evaluator of typed rules. It is the language's meaning: every fast path is held
//! against it, and it replays every solution.
//!
//! A `Machine` walks the rules as they are written, and changes a `State` in place. It analyses
//! nothing. The `World` that it is given says how a state is stored, and that `StateFormat` may be
//! a compact one that the compiler has chosen. The evaluator does not trust it: each change of a
//! state is checked against the format, and one that cannot be stored exactly is `Fault::NoRoom`.
//! So a mistake in an analysis cannot change what a move does.

mod attempts;
mod combinations;
mod domain;
mod entries;
mod expression;
mod fault;
mod gates;
mod hindrance;
mod inquiry;
mod landmarks;
mod leg;
mod lists;
mod local;
mod machine;
mod members;
mod motion;
mod moves;
mod notation;
mod noting;
mod operator;
mod order;
mod picture;
mod record;
mod recording;
mod replay;
mod rotation;
mod sets;
mod statement;
mod stop;
#[cfg(test)]
mod tests;
mod tiles;
mod tiling;
mod together;
#[cfg(test)]
mod unabridged;
mod variables;
mod ways;
mod world;

pub use attempts::{Attempt, Successor};
pub use fault::{Fault, MAX_CHOICES, MAX_LIST, MAX_ROUNDS, named_removal, vertical_heading};
pub use inquiry::{Inquiry, TileQuestion, Topic};
pub use landmarks::Landmark;
pub use leg::Leg;
pub use machine::{Machine, Reading, VALUES_IN_A_ROUND};
pub use notation::write_move;
pub use operator::{binary, symbol_range, unary};
pub use order::Situation;
pub use record::{Compound, MoveEvent, MoveRecord, StateChange};
pub use replay::Replay;
pub use stop::{Stop, Why};
pub use tiling::{CellKind, Face, Periods, TileSlot, Tiling};
pub use world::{StateFormat, World};
