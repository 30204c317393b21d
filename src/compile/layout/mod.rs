//! Decides how a state is packed into words: which pieces are interchangeable, where each can be,
//! what is left to a timeline, and which bits each slot gets. The result is a `task::Layout`.

mod allot;
mod classes;
mod constants;
mod free_bits;
mod places;
mod planner;
mod records;

pub use places::Mobility;
pub use planner::{Planner, roomy_layout};
