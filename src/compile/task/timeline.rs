//! A *timeline* is the history of the part of a state that evolves by itself, whatever the player
//! does: blizzards that blow across the board, say. It is worked out once, as a row for each move.
//! A state then holds just a *tick*, the number of its row, in place of all that part's slots.
//!
//! `compile::timeline` finds that part, and fills the rows.

use std::sync::Arc;

use foldhash::HashMap;

use crate::language::model::State;

/// The timed slots at every tick. Tick 0 is the start, and each move leads to the `next`.
pub struct Timeline {
    /// For each tick, the packed words of the timed slots. No two rows are equal.
    pub rows: Vec<Arc<[u64]>>,
    /// The inverse of `rows`, by which a state is packed.
    pub ticks: HashMap<Arc<[u64]>, usize>,
    pub end: End,
}

/// What follows a timeline's last tick.
pub enum End {
    /// This earlier tick, so the timeline is a cycle from there on.
    Repeat(usize),
    /// Nothing: every move is refused, or is an error.
    Stop,
    /// It has not been worked out. If a search gets here, it is carried on from this state.
    Horizon(State),
}

impl Timeline {
    /// The last tick that has a row.
    pub fn last(&self) -> usize {
        self.rows.len() - 1
    }

    /// The tick after a move. Where nothing is known to follow the last, that stays as it is.
    pub fn next(&self, tick: usize) -> usize {
        match self.end {
            End::Repeat(again) if tick == self.last() => again,
            End::Repeat(_) | End::Stop | End::Horizon(_) => self.last().min(tick + 1),
        }
    }
}
