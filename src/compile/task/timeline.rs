//! The part of a state that evolves by itself is worked out once. A state then holds just a *tick*:
//! the number of moves so far, until that part repeats.

use std::sync::Arc;

use foldhash::HashMap;

use crate::language::model::State;

pub struct Timeline {
    /// By tick: the words of the timed slots.
    pub rows: Vec<Arc<[u64]>>,
    pub ticks: HashMap<Arc<[u64]>, usize>,
    pub end: End,
}

/// What follows a timeline's last tick.
pub enum End {
    /// This tick, again.
    Repeat(usize),
    /// Every move is refused, or an error.
    Stop,
    /// Nobody has asked yet. It can be carried on from this state.
    Horizon(State),
}

impl Timeline {
    pub fn last(&self) -> usize {
        self.rows.len() - 1
    }

    /// After the last, if nothing follows it, itself.
    pub fn next(&self, tick: usize) -> usize {
        match self.end {
            End::Repeat(again) if tick == self.last() => again,
            _ => self.last().min(tick + 1),
        }
    }
}
