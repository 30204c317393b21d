//! A *task* is one level's rules with nothing of the language left in them: a state is some finite
//! slots, and each move is an operator with a guard, a cost and effects on those slots.
//!
//! It is plain data. `compile::translate` makes one, and `compile::kernel` turns one into code.
//! `compile::factor` turns it into the form that `prove` reads.

mod bit_field;
mod factored;
pub mod interval;
mod layout;
mod member_order;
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

pub use bit_field::BitField;
pub use factored::{
    CoveredCells, EntrySlots, ExplicitOperator, ExplicitTask, FactoredTask, PieceSlots, RankHolder,
    SetMember, SlotMeanings, SymbolSlot, VariableSlots,
};
pub use layout::{CHUNK_BITS, Class, ConstantVariable, Holds, Layout, Slot, SlotId, TileField};
pub use member_order::{Criterion, MemberOrder};
pub use notes::{PlacedSolid, RoomTest, TranslationNotes};
pub use obstacle::{LeftOut, Obstacle};
pub use op::{Arith, Compare, Flood, LogicGate, Op, Repeat, Term, Ways, needed_by};
pub use operator::{Operator, Task};
pub use padded::Padded;
pub use table::Table;
pub use timeline::{End, Timeline};
