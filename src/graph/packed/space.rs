//! Packed states as the search sees them: by number.

use smallvec::SmallVec;

use super::expander::Expander;
use super::index::Index;
use crate::graph::kernel::Successors;
use crate::limits::Limit;
use crate::model::State;
use crate::search::{Costs, GoalTest, Halt, StateId, StateSpace, Steps};

pub struct Packed<'w, 'l> {
    pub(super) expander: Expander<'w, 'l>,
    pub(super) index: Index,
    start: StateId,
    /// Buffers for one batch: its states, what they lead to, and the numbers of those.
    words: Vec<u64>,
    pub(super) successors: Successors,
    ids: Vec<StateId>,
}

impl<'w, 'l> Packed<'w, 'l> {
    /// If `is_dense`, a state's bits are its number, and no table is needed.
    pub fn new(expander: Expander<'w, 'l>, start: &State, is_dense: bool) -> Self {
        let layout = expander.layout();
        let mut index = match is_dense {
            true => Index::Direct { bits: layout.bits as u32 },
            false => Index::hashed(layout.words),
        };
        let (mut words, mut ids) = (vec![0; layout.words], Vec::new());
        layout.pack(start, &mut words);
        index.intern(&words, &mut ids);
        Self { expander, index, start: ids[0], words, successors: Successors::default(), ids }
    }

    pub(super) fn id_of(&self, state: &State) -> Option<StateId> {
        let mut words = SmallVec::<[u64; 4]>::from_elem(0, self.expander.layout().words);
        self.expander.layout().pack(state, &mut words);
        self.index.find(&words)
    }

    /// Visits one of the states that each number stands for.
    pub(super) fn unpack(&self, ids: impl Iterator<Item = StateId>, mut visit: impl FnMut(&State)) {
        let (mut state, mut words) = (self.expander.template(), Vec::new());
        for id in ids {
            words.clear();
            self.index.read([id].into_iter(), &mut words);
            self.expander.layout().unpack(&words, &mut state);
            visit(&state);
        }
    }

    #[inline]
    fn load(&mut self, batch: impl Iterator<Item = StateId>) {
        self.words.clear();
        self.index.read(batch, &mut self.words);
    }
}

impl StateSpace for Packed<'_, '_> {
    fn start(&self) -> StateId {
        self.start
    }

    fn bound(&self) -> usize {
        self.index.bound()
    }

    fn costs(&self) -> Costs {
        self.expander.costs()
    }

    fn batch_size(&self) -> usize {
        self.expander.batch_size()
    }

    fn test_goals(&mut self, batch: impl Iterator<Item = StateId>) -> Result<GoalTest, Limit> {
        self.load(batch);
        self.expander.test_goals(&self.words)
    }

    fn expand(&mut self, batch: impl Iterator<Item = StateId>) -> Result<Steps<'_>, Halt> {
        self.load(batch);
        let effort = self.expander.expand(&self.words, &mut self.successors)?;
        let Successors { len, words, lanes, costs } = &self.successors;
        self.index.intern(&words[..len * self.expander.layout().words], &mut self.ids);
        let (from_lane, cost) = (&lanes[..*len], &costs[..*len]);
        Ok(Steps { from_lane, to: &self.ids, cost, bound: self.index.bound(), effort })
    }

    fn bytes(&self) -> u64 {
        self.index.bytes() + size_of_val(&self.successors.words[..]) as u64
    }
}
