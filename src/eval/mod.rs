//! The plain evaluator of typed rules. It is the language's meaning: every fast path is held
//! against it, and it replays every solution.

mod expression;
mod find_rotors;
mod landmarks;
mod local;
mod machine;
mod motion;
mod moves;
mod notation;
mod operator;
mod replay;
mod rotors;
mod sets;
mod statement;
mod stop;
mod variables;
mod world;

pub use machine::{Machine, Reading};
pub use notation::write_move;
pub use operator::{binary, symbol_range, unary};
pub use replay::Replay;
pub use stop::{Fault, MAX_CHOICES, Stop};
pub use world::World;
