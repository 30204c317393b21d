//! The plain evaluator of typed rules. It is the language's meaning: every fast path is held
//! against it, and it replays every solution.

mod changes;
mod domain;
mod expression;
mod fault;
mod find_tiling;
mod landmarks;
mod lists;
mod local;
mod machine;
mod members;
mod motion;
mod moves;
mod notation;
mod operator;
mod order;
mod replay;
mod sets;
mod statement;
mod stop;
mod targets;
mod tiles;
mod tiling;
#[cfg(test)]
mod unabridged;
mod variables;
mod world;

pub use fault::{Fault, MAX_CHOICES, MAX_ROUNDS, named_removal, vertical_heading};
pub use landmarks::Landmark;
pub use machine::{Leg, Machine, Reading};
pub use notation::write_move;
pub use operator::{binary, symbol_range, unary};
pub use replay::Replay;
pub use stop::{Stop, Why};
pub use tiling::Face;
pub use world::World;
