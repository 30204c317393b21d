//! A task, and its operators.

use std::sync::Arc;

use smallvec::SmallVec;

use super::layout::{Layout, SlotId};
use super::op::{Op, Term};
use crate::language::model::{Move, TileMap};

pub struct Task {
    pub layout: Arc<Layout>,
    /// Everything that is worked out from a state. `Term::Wire(n)` is the result of the nth op,
    /// and an op reads only earlier ones.
    pub circuit: Vec<Op>,
    pub operators: Vec<Operator>,
    /// Set in the states whose moves the operators cannot give: the rules have an error there, or
    /// loop for longer than was unrolled. The plain evaluator takes those.
    pub moves_fallback: Term,
    pub goal: Term,
    /// Likewise for the goal.
    pub goal_fallback: Term,
    /// Flags, each set in states where the rules have an error. Only an outline has any: it tells
    /// errors apart from its fallbacks, since no move leads on from one.
    pub errors: Vec<Term>,
    /// What `Op::Tile` reads, by padded number. The border has a kind past the last.
    pub tiles: Arc<TileMap>,
    /// No move costs less, in a state that falls back too.
    pub least_cost: u64,
}

/// One move with one choice of its parameters, together with the `after` blocks and `lose`.
pub struct Operator {
    /// Its pieces are those of the unpacked state. `None` if its parameters depend on the state.
    pub choice: Option<Move>,
    /// Set in the states that allow it.
    pub when: Term,
    pub cost: Term,
    /// The new value of each slot that may change. The slots of a class are sorted afterwards.
    pub effects: SmallVec<[(SlotId, Term); 2]>,
    /// It reads only this many of the circuit's first ops. No earlier operator reads more.
    pub ready_at: usize,
}

impl Task {
    /// For each op of the circuit, whether any of these terms depends on it.
    pub fn needed_by(&self, terms: impl IntoIterator<Item = Term>) -> Vec<bool> {
        let mut is_needed = vec![false; self.circuit.len()];
        for wire in terms.into_iter().filter_map(Term::wire) {
            is_needed[wire] = true;
        }
        for (wire, op) in self.circuit.iter().enumerate().rev() {
            if is_needed[wire] {
                for wire in op.operands().filter_map(Term::wire) {
                    is_needed[wire] = true;
                }
            }
        }
        is_needed
    }
}
