//! What the translator knows of a task, but cannot be read off its circuit.

use std::sync::Arc;

use super::op::Term;
use crate::language::model::BodyId;

/// Why states fall back, and what some flags stand for. `compile::factor` reads this.
///
/// A state is set in one of the task's fallbacks just if it is set in one of these lists of flags.
pub struct TranslationNotes {
    /// How many ops it has built and rounds it has unrolled, and how many entries its tables have had.
    pub ops_and_rounds: u64,
    pub table_entries: u64,
    /// Each is set in states where the rules have an error, so that no move leads on from them.
    pub errors: Vec<Term>,
    /// Each is set in states whose moves the circuit cannot give, though they may be legal.
    pub unknown_moves: Vec<Term>,
    /// Each is set in states of which the circuit cannot tell whether they are goals.
    pub unknown_goal: Vec<Term>,
    pub room_tests: Vec<RoomTest>,
}

/// A flag that asks a bitboard whether a piece has room at a place, and the pieces on that
/// bitboard.
pub struct RoomTest {
    /// No other use shares this wire. It agrees with a comparison of the pieces wherever its value
    /// matters, but need not in states that have refused the move.
    pub flag: Term,
    /// The first piece of the mover's class, whose places are listed.
    pub body: BodyId,
    /// The rank of the place that it would go to.
    pub to: Term,
    pub others: Arc<[PlacedSolid]>,
}

/// A solid piece that may be in the way.
#[derive(Clone, PartialEq)]
pub struct PlacedSolid {
    pub body: BodyId,
    /// The rank of its place, at that point of the move.
    pub place: Term,
    /// Set in the states in which it is the mover itself.
    pub is_mover: Term,
}

impl RoomTest {
    /// All that a comparison of the pieces reads.
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.others
            .iter()
            .flat_map(|other| [other.place, other.is_mover])
            .chain([self.to])
    }
}
