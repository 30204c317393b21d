//! A task, and its operators.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::layout::{Layout, SlotId};
use super::notes::TranslationNotes;
use super::op::{Op, Term};
use crate::language::model::{Move, TileMap};

/// One level's rules, as a circuit that reads a state's slots, and operators that write them.
pub struct Task {
    pub layout: Arc<Layout>,
    /// Everything that is worked out from a state. `Term::Wire(n)` is the result of the nth op,
    /// and an op reads only earlier ones.
    pub circuit: Vec<Op>,
    pub operators: Vec<Operator>,
    /// Set in the states whose moves the operators cannot give: the rules have an error there, or
    /// go on for longer than the circuit does. Bytecode, or the evaluator, takes those.
    pub moves_fallback: Term,
    /// Set in the states that are goals.
    pub goal: Term,
    /// Set in the states of which `goal` cannot tell, and which fall back likewise.
    pub goal_fallback: Term,
    /// What `Op::Tile` reads, by padded number. The border has a kind past the last.
    pub tiles: Arc<TileMap>,
    /// No move costs less, even from a state that falls back.
    pub least_cost: u64,
    /// What a kernel does not need to know, but a proof does.
    pub notes: TranslationNotes,
}

/// One move with one choice of its parameters, together with the `after` blocks and `lose`.
pub struct Operator {
    /// Its pieces are those of the unpacked state. `None` if its parameters depend on the state.
    pub choice: Option<Move>,
    /// Set in the states that allow it. In a state that falls back, it means nothing.
    pub when: Term,
    pub cost: Term,
    /// The new value of each slot that may change. The slots of a class are sorted afterwards.
    pub effects: SmallVec<[(SlotId, Term); 2]>,
    /// Which of `TranslationNotes::errors` are errors in this move.
    pub errors: Range<usize>,
    /// It reads only this many of the circuit's first ops. No earlier operator reads more.
    pub ready_at: usize,
}
