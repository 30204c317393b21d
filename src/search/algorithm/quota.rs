//! Counts the states of the next layer while they are being found, so that a search can stop in
//! the middle of a layer. One layer may be many times as large as all before it.

use super::space::StateId;
use super::state_set::StateSet;

/// How many states the state limit leaves for the next layer, and how many it has so far.
/// An *arrival* is a move into that layer, and several may enter one state.
pub struct LayerQuota {
    /// How many states the layer may have: `u64::MAX` if there is no limit.
    room: u64,
    /// How many different states the first `arrivals_counted` arrivals enter.
    states: u64,
    arrivals_counted: usize,
    /// Each later arrival may enter a new state, or may not.
    arrivals_uncounted: usize,
    /// The states that have been counted. It is never cleared, since no state is in two layers.
    counted: Option<StateSet>,
}

impl LayerQuota {
    pub fn unlimited() -> Self {
        Self {
            room: u64::MAX,
            states: 0,
            arrivals_counted: 0,
            arrivals_uncounted: 0,
            counted: None,
        }
    }

    /// Begins the count for another layer.
    pub fn renew(&mut self, room: u64) {
        self.room = room;
        self.states = 0;
        self.arrivals_counted = 0;
        self.arrivals_uncounted = 0;
    }

    #[inline(always)]
    pub fn is_limited(&self) -> bool {
        self.room != u64::MAX
    }

    #[inline(always)]
    pub fn is_exceeded(&self) -> bool {
        self.states > self.room
    }

    /// So many more arrivals are sure to fit.
    #[inline(always)]
    pub fn spare(&self) -> u64 {
        self.room.saturating_sub(self.states + self.arrivals_uncounted as u64)
    }

    /// Takes all arrivals at the next layer so far. `new_state` gives the state that one enters,
    /// which is below `id_limit`, unless an earlier layer has that state.
    ///
    /// Arrivals are looked at only once they are too many to fit, so a search that is far from
    /// its limit pays nothing for each.
    #[inline(always)]
    pub fn update<A>(
        &mut self,
        arrivals: &[A],
        id_limit: usize,
        new_state: impl Fn(&A) -> Option<StateId>,
    ) {
        let uncounted = &arrivals[self.arrivals_counted..];
        self.arrivals_uncounted = uncounted.len();
        if self.states + uncounted.len() as u64 <= self.room {
            return;
        }
        let counted = self.counted.get_or_insert_with(|| StateSet::new(id_limit));
        for state in uncounted.iter().filter_map(new_state) {
            self.states += u64::from(counted.insert(state));
        }
        self.arrivals_counted = arrivals.len();
        self.arrivals_uncounted = 0;
    }

    pub fn renumber(&mut self, new_ids: &[StateId], id_limit: usize) {
        if let Some(counted) = &mut self.counted {
            counted.renumber(new_ids, id_limit);
        }
    }

    pub fn bytes(&self) -> u64 {
        self.counted.as_ref().map_or(0, StateSet::bytes)
    }
}
