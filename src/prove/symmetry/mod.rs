//! Symmetries: renamings of slots and values that keep the moves, their costs, the goal and the
//! errors. States that a symmetry maps onto each other are *twins*, and a search needs only one.
//!
//! 1. `guess` suggests renamings from the layout alone: exchanges of like blocks of slots or of
//!    values (`family`), and reflections of the board.
//! 2. `finder` goes on only if the search has met states that would be twins. It then asks for a
//!    task, and `trial` tries each guess on a few states.
//! 3. `selection` chooses among the rest, by how many of the search's states they would merge.
//! 4. `checker` proves each generator of what was chosen, for every state that the layout can hold.
//! 5. `keys` gives all the twins of a state one key.

mod checker;
mod examiner;
mod family;
mod finder;
mod group;
mod guess;
mod keys;
mod renaming;
mod selection;
mod simulator;
mod trial;

pub use finder::{SeenStates, SymmetryFinder};
pub use selection::ProvedSymmetries;
