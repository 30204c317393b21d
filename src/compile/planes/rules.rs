//! A level's rules, as sets of cells.

use std::sync::Arc;

use super::blocks::{Blocks, Plane};
use crate::language::model::{Cell, Move, State};

/// All that a search on planes needs to know of a level.
pub struct PlaneRules {
    pub blocks: Blocks,
    /// The first is the mode of the start.
    pub modes: Vec<Mode>,
    pub start: Cell,
    /// What every move costs.
    pub move_cost: u64,
}

/// One value of all that a state holds besides the piece's cell.
pub struct Mode {
    /// A state with this mode.
    pub sample: State,
    /// In the order of the tie-break.
    pub cases: Vec<Case>,
    /// The cells on which the piece meets the goal.
    pub goal: Arc<Plane>,
}

/// From each of these cells, this move shifts the piece by this offset, into that mode.
pub struct Case {
    pub choice: Move,
    pub cells: Arc<Plane>,
    pub offset: Cell,
    /// An index into `PlaneRules::modes`.
    pub to: usize,
}
