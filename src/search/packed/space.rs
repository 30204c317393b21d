//! Packed states as the search sees them: by number.

use std::sync::Arc;

use super::expander::Expander;
use super::guide::{DEAD, Estimator, Guide, Unknown};
use super::hashed::{Full, Hashed, Numberer, hash};
use super::index::Index;
use crate::base::costs::Costs;
use crate::base::limits::{Limit, Limits, ThreadPool};
use crate::compile::Compiled;
use crate::compile::kernel::Successors;
use crate::language::eval::World;
use crate::language::model::{BodyId, State};
use crate::search::algorithm::{GoalTest, Halt, StateId, StateSpace, Steps, Worker};

pub struct Packed<'w, 'l> {
    world: &'w World<'l>,
    pub(super) rules: Arc<Compiled>,
    limits: &'w Limits,
    /// Whether a move with an error counts as refused, instead of ending the search.
    pub(super) is_tolerant: bool,
    pub(super) index: Index,
    guide: Option<Guide>,
    start: State,
    start_id: StateId,
}

/// How a `Packed` numbers its states.
pub enum Indexing {
    /// A state's bits are its number, and no table is needed.
    Direct,
    Hashed,
    /// Hashed, and with each state's estimate.
    Guided(Arc<dyn Estimator>),
}

/// One thread's buffers: for the states of a batch, what they lead to, and the numbers of those.
pub struct Scratch<'w, 'l> {
    pub(super) expander: Expander<'w, 'l>,
    batch: Vec<StateId>,
    words: Vec<u64>,
    pub(super) successors: Successors,
    numberer: Numberer,
    unknown: Unknown,
}

impl<'w, 'l> Packed<'w, 'l> {
    pub fn new(
        world: &'w World<'l>,
        rules: Arc<Compiled>,
        start: &State,
        indexing: Indexing,
        limits: &'w Limits,
    ) -> Self {
        let words = rules.layout.packed(start);
        let index = match indexing {
            Indexing::Direct => Index::Direct { bits: rules.layout.bits as u32 },
            _ => Index::Hashed(Hashed::new(&words)),
        };
        let guide = match indexing {
            Indexing::Guided(estimator) => Some(Guide::new(estimator, &words, index.bound())),
            _ => None,
        };
        let start = start.clone();
        let start_id = index.find(&words).unwrap_or(0);
        Self { world, rules, limits, is_tolerant: false, index, guide, start, start_id }
    }

    pub(super) fn id_of(&self, state: &State) -> Option<StateId> {
        self.index.find(&self.rules.layout.packed(state))
    }

    /// For each piece of the unpacked form of `state`, the piece of `state` that it stands for.
    pub(super) fn originals(&self, state: &State) -> Vec<BodyId> {
        self.rules
            .layout
            .originals(state, |body| self.world.seniority(body, state.find(body)))
    }

    /// Those of some states, one after another.
    pub fn words(&self, ids: impl Iterator<Item = StateId>) -> Vec<u64> {
        let mut words = Vec::new();
        self.index.read(ids, &mut words);
        words
    }

    /// Visits one of the states that each number stands for.
    pub(super) fn unpack(&self, ids: impl Iterator<Item = StateId>, mut visit: impl FnMut(&State)) {
        let mut state = self.start.clone();
        let mut words = Vec::new();
        for id in ids {
            words.clear();
            self.index.read([id].into_iter(), &mut words);
            self.rules.layout.unpack(&words, &mut state);
            visit(&state);
        }
    }

    /// Puts ascending numbers in an order that does not depend on which thread gave them.
    pub(super) fn in_fixed_order(
        &self,
        ids: impl Iterator<Item = StateId>,
        numbered_in_order: u64,
    ) -> Vec<StateId> {
        let mut ids: Vec<StateId> = ids.collect();
        if let Index::Hashed(_) = self.index {
            let ordered = ids.partition_point(|&id| u64::from(id) < numbered_in_order);
            ids[ordered..].sort_by_cached_key(|&id| hash(self.words([id].into_iter())));
        }
        ids
    }

    #[inline]
    fn load(&self, batch: impl Iterator<Item = StateId>, words: &mut Vec<u64>) {
        words.clear();
        self.index.read(batch, words);
    }
}

impl Worker for Scratch<'_, '_> {
    #[inline]
    fn steps(&self) -> Steps<'_> {
        let Successors { lanes, costs, .. } = &self.successors;
        Steps { from_lane: lanes, to: &self.numberer.ids, cost: costs }
    }

    fn bytes(&self) -> u64 {
        size_of_val(&self.successors.words[..]) as u64
    }
}

impl<'w, 'l> StateSpace for Packed<'w, 'l> {
    type Worker = Scratch<'w, 'l>;

    fn worker(&self) -> Scratch<'w, 'l> {
        let mut expander = Expander::new(self.world, self.rules.clone(), &self.start, self.limits);
        expander.is_tolerant = self.is_tolerant;
        Scratch {
            expander,
            batch: Vec::new(),
            words: Vec::new(),
            successors: Successors::default(),
            numberer: Numberer::default(),
            unknown: Unknown::default(),
        }
    }

    fn start(&self) -> StateId {
        self.start_id
    }

    fn cost_of_starting(&self) -> Option<u64> {
        let estimate = self.guide.as_ref().map_or(0, |guide| guide.of_start);
        (estimate != DEAD).then_some(estimate.into())
    }

    fn bound(&self) -> usize {
        self.index.bound()
    }

    fn costs(&self) -> Costs {
        if self.guide.is_some() { Costs::AtLeast(0) } else { self.rules.costs }
    }

    fn batch_size(&self) -> usize {
        self.rules.batch_size()
    }

    fn test_goals(
        &self,
        scratch: &mut Scratch,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<GoalTest, Limit> {
        self.load(batch, &mut scratch.words);
        scratch.expander.test_goals(&scratch.words)
    }

    fn suspects(&self, scratch: &mut Scratch, batch: impl Iterator<Item = StateId>) -> u64 {
        self.load(batch, &mut scratch.words);
        scratch.expander.suspects(&scratch.words, &mut scratch.successors)
    }

    #[inline]
    fn expand(
        &self,
        scratch: &mut Scratch,
        states: impl Iterator<Item = StateId>,
    ) -> Result<u64, Halt> {
        let Scratch { expander, batch, words, successors, numberer, unknown } = scratch;
        batch.clear();
        batch.extend(states);
        self.load(batch.iter().copied(), words);
        let effort = expander.expand(words, successors)?;
        let width = self.rules.layout.words;
        let words = &successors.words[..successors.len * width];
        self.index.intern(words, numberer).map_err(|Full| Halt::Full)?;
        let recharge = |guide: &Guide| {
            guide.recharge(batch, (successors, &mut numberer.ids), (unknown, width))
        };
        Ok(effort + self.guide.as_ref().map_or(0, recharge))
    }

    fn set_shared(&mut self, is_shared: bool) {
        if let Index::Hashed(table) = &mut self.index {
            table.is_shared = is_shared;
        }
    }

    fn make_room(&mut self, workers: &[Scratch], thread_pool: Option<&dyn ThreadPool>) {
        if let Index::Hashed(table) = &mut self.index {
            table.grow(workers.iter().map(|scratch| &scratch.numberer), thread_pool);
        }
        for guide in self.guide.iter_mut() {
            guide.grow(self.index.bound());
        }
    }

    fn bytes(&self) -> u64 {
        self.index.bytes() + self.guide.as_ref().map_or(0, Guide::bytes)
    }
}
