//! A *task* is one level's rules with nothing of the language left in them: a state is some finite
//! slots, and each move is an operator with a guard, a cost and effects on those slots.
//!
//! It is plain data. `compile::translate` makes one, and `compile::kernel` turns one into code.
//! `compile::factor` turns it into the form that `prove` reads.

mod factored;
pub mod interval;
mod layout;
mod notes;
mod obstacle;
mod op;
mod operator;
mod packing;
mod padded;
#[cfg(test)]
mod print;
mod table;
mod timeline;

pub use factored::{
    CoveredCells, ExplicitOperator, ExplicitTask, FactoredTask, PieceSlots, SetMember,
    SlotMeanings, SymbolSlot, VariableSlots,
};
pub use layout::{BitField, CHUNK_BITS, Class, Holds, Layout, Slot, SlotId, TileField};
pub use notes::{PlacedSolid, RoomTest, TranslationNotes};
pub use obstacle::{LeftOut, Obstacle};
pub use op::{Arith, Compare, Flood, Gate, Op, Repeat, Term, Ways, needed_by};
pub use operator::{Operator, Task};
pub use padded::Padded;
pub use table::Table;
pub use timeline::{End, Timeline};
