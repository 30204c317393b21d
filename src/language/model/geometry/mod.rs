//! Where cells are and how they meet, whatever is drawn on them.
//!
//! Cells, directions and turns are only names. A `Lattice` relates them on an endless board, and a
//! `Topology` adds a size, and edges that may be joined.

mod cell;
mod direction;
mod lattice;
mod topology;
mod turn_list;

pub use cell::Cell;
pub use direction::{Dir, Sides, Turn};
pub use lattice::{Angle, Lattice, Pattern};
pub use topology::{Reduction, Topology, Wrap};
pub use turn_list::TurnList;
