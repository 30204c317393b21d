//! A *factored* task is one to reason about, where a kernel's is one to run quickly.
//!
//! It is on the same packed states, but each member of a set and each tile that can change has a
//! slot to itself, and every test reads just the slots that it is about. It also says what its
//! slots stand for, so that whoever reads it needs nothing else of the level.
//!
//! One of several interchangeable pieces has its variables in its own slot, below its place.
//!
//! A timeline leaves just its tick, which is a slot like any other. The timed slots are always 0,
//! and nothing reads them. A move past the last tick that is known counts as an error.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::layout::{Layout, SlotId};
use super::op::{Op, Term};
use crate::language::model::TileMap;

/// The cells of the board that something covers, by their padded numbers.
pub type CoveredCells = SmallVec<[u32; 2]>;

/// A task whose slots are each one thing, and what those things are.
pub struct FactoredTask {
    pub task: ExplicitTask,
    pub meanings: SlotMeanings,
    /// The layout that packs the evaluator's states for it, which its own cannot do.
    pub packing: Arc<Layout>,
}

/// A task with no loops and no bitboard, which tells errors apart from what it does not know.
pub struct ExplicitTask {
    pub layout: Arc<Layout>,
    /// As in a `Task`, but with no op that is a part of a loop.
    pub circuit: Vec<Op>,
    /// What `Op::Tile` reads.
    pub tiles: Arc<TileMap>,
    pub operators: Vec<ExplicitOperator>,
    /// Set in the states that are goals.
    pub goal: Term,
    /// Each is set in states where the rules have an error, so that no move leads on from them.
    pub errors: Vec<Term>,
    /// Set in the states of which `goal` cannot tell.
    pub unknown_goal: Term,
    /// Set in the states whose moves the operators cannot give.
    pub unknown_moves: Term,
}

/// One move, as in an `Operator`.
pub struct ExplicitOperator {
    pub when: Term,
    pub cost: Term,
    /// The new value of each slot that may change.
    pub effects: Vec<(SlotId, Term)>,
}

impl ExplicitTask {
    /// Every term that the task reads from its circuit.
    pub fn results(&self) -> Vec<Term> {
        let mut results = vec![self.goal, self.unknown_goal, self.unknown_moves];
        results.extend(&self.errors);
        for operator in &self.operators {
            results.extend([operator.when, operator.cost]);
            results.extend(operator.effects.iter().map(|&(_, value)| value));
        }
        results
    }
}

/// What slots stand for on the board. Lists are left out, as are timed slots and those with too
/// many values to list.
pub struct SlotMeanings {
    /// In the order of the layout's classes.
    pub pieces: Vec<PieceSlots>,
    /// In the order of their declaration. A map's scalars are left out like a list's, unless they
    /// are cells.
    pub variables: Vec<VariableSlots>,
    /// For each map that can change, its entries that have slots, in the order of their keys.
    pub maps: Vec<Vec<EntrySlots>>,
    /// For each name of a scalar variable of a group's members, the slots that hold it.
    pub group_variables: Vec<Vec<RankHolder>>,
    /// In reading order.
    pub symbols: Vec<SymbolSlot>,
}

/// The slots of some interchangeable pieces, one for each.
pub struct PieceSlots {
    pub slots: Range<SlotId>,
    /// For each value of a slot, what its piece then covers.
    pub cells: Vec<CoveredCells>,
    /// The language refuses every move that would bring two solid pieces onto one cell.
    pub is_solid: bool,
}

/// The slots of one variable.
pub enum VariableSlots {
    /// `cells` has an entry for each value. It is empty unless that value is a cell of the board.
    Scalar {
        slot: SlotId,
        cells: Vec<CoveredCells>,
    },
    Set(Vec<SetMember>),
}

/// A slot that holds a piece's variable, by itself or below the piece's place.
pub struct RankHolder {
    pub slot: SlotId,
    /// The variable's rank at each value of the slot. It is 0 where the slot says that the piece is
    /// off the board.
    pub ranks: Vec<i32>,
}

/// The variable that a map has for one key.
pub struct EntrySlots {
    pub slots: Range<SlotId>,
    /// This is empty unless the key is a cell of the board.
    pub cells: CoveredCells,
}

impl SlotMeanings {
    /// The slots of each map that has one for each key, and so is much like a list.
    pub fn map_rows(&self) -> impl Iterator<Item = Range<SlotId>> {
        let rows = self
            .maps
            .iter()
            .filter(|map| map.iter().all(|entry| entry.slots.len() == 1));
        rows.filter_map(|map| Some(map.first()?.slots.start..map.last()?.slots.end))
    }
}

/// A value that a set may hold.
pub struct SetMember {
    /// It is 1 while the set holds the value, and else 0.
    pub slot: SlotId,
    /// This is empty unless the value is a cell of the board.
    pub cells: CoveredCells,
}

/// The slot of a cell whose symbol can change. It has at most 64 values.
pub struct SymbolSlot {
    pub slot: SlotId,
    /// The cell's padded number.
    pub cell: u32,
    /// For each value of the slot, a number that stands for the symbol which the cell then shows.
    pub letters: Vec<usize>,
}
