//! *Projects* a factored task onto a pattern: some of its slots, or some of their values.
//!
//! The result is a task on *abstract states*, which hold just what the pattern keeps. What it has
//! dropped could be anything, so a guard says that a move *may* be legal, and an effect may have
//! several outcomes. Every true move is thus an abstract move that costs no more.
//!
//! `vague` has the values that wires then take, `lifting` and `numbers` the ops on them, and
//! `projector` walks the circuit. `implied` sharpens goals and guards. The new circuit is simplified as it is built, so what depends
//! only on dropped slots costs nothing later.

mod implied;
mod lifting;
mod numbers;
mod pattern;
mod projected;
mod projector;
mod vague;

pub use implied::Implications;
pub use pattern::{KeyLayout, SlotDetail, SlotPattern};
pub use projected::{Outcomes, ProjectedOperator, ProjectedTask};
pub use projector::project;
