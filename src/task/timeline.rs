//! The part of a state that evolves by itself is worked out once. A state then holds just a *tick*:
//! the number of moves so far, until that part repeats.

use std::sync::Arc;

use foldhash::HashMap;

pub struct Timeline {
    /// By tick: the words of the timed slots.
    pub rows: Vec<Arc<[u64]>>,
    pub ticks: HashMap<Arc<[u64]>, usize>,
    /// The tick that follows the last. `None` if every move is then refused, or an error.
    pub after_last: Option<usize>,
}

impl Timeline {
    /// After the last, if nothing follows it, itself.
    pub fn next(&self, tick: usize) -> usize {
        if tick + 1 < self.rows.len() { tick + 1 } else { self.after_last.unwrap_or(tick) }
    }
}
