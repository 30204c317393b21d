//! Packed states as the search sees them: by number.

use std::sync::Arc;

use super::expander::{Expander, batch_size};
use super::index::StateIndex;
use super::merge::{Canonicaliser, MergeFailure, Representatives};
use super::pages::{ExpandedBatch, PageBuffers, PageTable, best_field, most_pages};
use super::reweight::{EstimateBuffers, Estimator, Inconsistent, Reweighter};
use super::table::{Full, Numberer, StateTable, hash};
use crate::base::costs::Costs;
use crate::base::limits::{Limit, Limits, ThreadPool};
use crate::base::search_thresholds::SearchThresholds;
use crate::compile::Compiled;
use crate::compile::kernel::Successors;
use crate::compile::task::BitField;
use crate::language::eval::World;
use crate::language::model::{BodyId, State};
use crate::search::algorithm::{
    BatchMoves, DEAD, GoalTest, Halt, Renumbering, StateId, StateSet, StateSpace, Worker,
};

/// So many states are moved to pages at a time, which bounds the buffers for that.
const STATES_PER_MOVE: usize = 1 << 10;

/// A level's state graph, with each state packed into words by the layout of the compiled rules.
pub struct Packed<'w, 'l> {
    world: &'w World<'l>,
    pub(super) rules: Arc<Compiled>,
    limits: &'w Limits,
    /// Whether a move with an error counts as refused, instead of ending the search.
    pub(super) is_tolerant: bool,
    /// If twins are merged, it holds their keys.
    index: StateIndex,
    /// There are some if twins are merged.
    representatives: Option<Representatives>,
    /// There is one if the search runs under a bound.
    reweighter: Option<Reweighter>,
    start: State,
    start_id: StateId,
    /// With pages, the states that one thread had numbered before them, in the order of that.
    met_first: Vec<StateId>,
}

/// How a `Packed` numbers its states.
pub enum Indexing {
    /// A state's bits are its number, and no table is needed.
    Direct,
    /// A hash table numbers the states as they are met.
    Hashed,
    /// Likewise, and the search is guided by this bound.
    Guided(Arc<dyn Estimator>),
    /// A hash table numbers each class of twins, and the search may be guided by a bound.
    Merged { canonicaliser: Arc<dyn Canonicaliser>, bound: Option<Arc<dyn Estimator>> },
}

impl Indexing {
    pub fn bound(&self) -> Option<&Arc<dyn Estimator>> {
        match self {
            Indexing::Guided(bound) => Some(bound),
            Indexing::Merged { bound, .. } => bound.as_ref(),
            Indexing::Direct | Indexing::Hashed => None,
        }
    }
}

/// What may take the place of a hash table of states, once a search has shown that it is smaller.
#[derive(Clone, Copy)]
pub enum DenserIndex {
    Direct,
    /// A table of pages, whose states differ in this field.
    Paged(BitField),
}

/// One thread's buffers: for the states of a batch, what they lead to, and the numbers of those.
pub struct PackedWorker<'w, 'l> {
    pub(super) expander: Expander<'w, 'l>,
    /// The numbers of the states of the batch.
    batch: Vec<StateId>,
    /// The words of those states.
    words: Vec<u64>,
    pub(super) successors: Successors,
    /// If twins are merged, the keys of the successors.
    keys: Vec<u64>,
    numberer: Numberer,
    page_buffers: PageBuffers,
    estimate_buffers: EstimateBuffers,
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
        let mut representatives = None;
        let index = match &indexing {
            Indexing::Direct => StateIndex::Direct { bits: rules.layout.bits as u32 },
            Indexing::Hashed | Indexing::Guided(_) => StateIndex::Hashed(StateTable::new(&words)),
            Indexing::Merged { canonicaliser, .. } => {
                let mut key = words.clone();
                canonicaliser.canonicalise(&mut key);
                let table = StateTable::new(&key);
                representatives =
                    Some(Representatives::new(canonicaliser.clone(), &words, table.room()));
                StateIndex::Hashed(table)
            }
        };
        let reweighter = indexing
            .bound()
            .map(|bound| Reweighter::new(bound.clone(), &words, index.id_limit()));
        let start = start.clone();
        let start_id = index.find(&words).unwrap_or(0);
        Self {
            world,
            rules,
            limits,
            is_tolerant: false,
            index,
            representatives,
            reweighter,
            start,
            start_id,
            met_first: Vec::new(),
        }
    }

    /// Pages that would be full enough, judging by some hashed states.
    pub fn pages_for(
        &self,
        samples: impl Iterator<Item = StateId>,
        thresholds: SearchThresholds,
    ) -> Option<DenserIndex> {
        let StateIndex::Hashed(table) = &self.index else { return None };
        let samples = self.words(samples);
        let field = best_field(table, &self.rules.layout, &samples, thresholds.least_page_fill)?;
        // At worst, each state that is moved has a page to itself.
        let has_ids = table.allotted().len() <= most_pages(field, thresholds.paged_id_limit);
        has_ids.then_some(DenserIndex::Paged(field))
    }

    /// Whether some ascending states lie on so many pages that a plain table would serve better:
    /// on more than one for each `least_fill` states.
    pub fn has_too_many_pages(&self, ids: impl Iterator<Item = StateId>, least_fill: u64) -> bool {
        let StateIndex::Paged(table) = &self.index else { return false };
        let mut states = 0;
        let mut pages = 0;
        let mut last_page = None;
        for page in ids.map(|id| Some(table.page_of(id))) {
            states += 1;
            pages += u64::from(page != last_page);
            last_page = page;
        }
        pages * least_fill > states
    }

    /// Whether its pages have used up their numbers. It then stops every expansion as if at the
    /// memory limit, though a search without pages may well go on.
    #[inline]
    pub fn is_out_of_ids(&self) -> bool {
        matches!(&self.index, StateIndex::Paged(table) if table.is_out_of_ids())
    }

    pub fn merges_twins(&self) -> bool {
        self.representatives.is_some()
    }

    /// Why it can merge twins no longer. It has then stopped the search as if at the memory limit.
    pub fn merge_failure(&self) -> Option<MergeFailure> {
        self.representatives.as_ref()?.failure()
    }

    /// About the most memory that `reindex` takes, besides what the search holds already.
    pub fn bytes_to_reindex(&self, denser: DenserIndex) -> u64 {
        let new_ids = self.index.id_limit() as u64 * size_of::<StateId>() as u64;
        let new_index = match denser {
            // A search counts on two sets of states, each with a bit for every number.
            DenserIndex::Direct => 2 * (1 << self.rules.layout.bits) / u64::from(u8::BITS),
            // Pages are chosen only where they are smaller than the table of states.
            DenserIndex::Paged(_) => self.index.bytes(),
        };
        new_ids + new_index
    }

    /// Moves hashed states that have no estimates to another index. Returns the new number for
    /// each old one, and the one worker that may go on.
    pub fn reindex(
        &mut self,
        denser: DenserIndex,
        thresholds: SearchThresholds,
    ) -> Renumbering<PackedWorker<'w, 'l>> {
        let StateIndex::Hashed(table) = &self.index else {
            unreachable!("only a table is replaced")
        };
        let mut worker = self.worker();
        let old_ids = table.allotted();
        let mut new_ids = Vec::with_capacity(old_ids.len());
        self.index = match denser {
            DenserIndex::Direct => {
                new_ids.extend(old_ids.map(|id| table.only_word(id) as StateId));
                StateIndex::Direct { bits: self.rules.layout.bits as u32 }
            }
            DenserIndex::Paged(field) => {
                let start = self.rules.layout.packed(&self.start);
                let mut pages = PageTable::new(&start, field, thresholds.paged_id_limit);
                for first in old_ids.clone().step_by(STATES_PER_MOVE) {
                    let words = self.words((first..old_ids.end).take(STATES_PER_MOVE));
                    pages.add(&words, &mut worker.numberer, &mut new_ids);
                }
                let in_order = thresholds.numbered_in_order.min(new_ids.len() as u64);
                self.met_first = new_ids[..in_order as usize].to_vec();
                StateIndex::Paged(pages)
            }
        };
        self.start_id = new_ids[self.start_id as usize];
        Renumbering { new_ids, worker }
    }

    /// A space on the same rules, under the same bound and symmetries, in which only the start has
    /// been met.
    pub fn afresh(&self) -> Self {
        let bound = self
            .reweighter
            .as_ref()
            .map(|reweighter| reweighter.estimator.clone());
        let indexing = match &self.representatives {
            Some(own) => Indexing::Merged { canonicaliser: own.canonicaliser.clone(), bound },
            None => bound.map_or(Indexing::Hashed, Indexing::Guided),
        };
        Self::new(self.world, self.rules.clone(), &self.start, indexing, self.limits)
    }

    pub fn id_of(&self, state: &State) -> Option<StateId> {
        self.find(&self.rules.layout.packed(state))
    }

    /// The number of a packed state, or of its class of twins, if it has one.
    pub fn find(&self, state: &[u64]) -> Option<StateId> {
        let Some(representatives) = &self.representatives else { return self.index.find(state) };
        let mut key = state.to_vec();
        representatives.canonicaliser.canonicalise(&mut key);
        self.index.find(&key)
    }

    /// For each piece of the unpacked form of `state`, the piece of `state` that it stands for.
    pub(super) fn originals(&self, state: &State) -> Vec<BodyId> {
        let seniority = |body| self.world.seniority_in(state, body);
        self.rules.layout.originals(state, seniority)
    }

    /// The words of some states, one state after another.
    pub fn words(&self, ids: impl Iterator<Item = StateId>) -> Vec<u64> {
        let mut words = Vec::new();
        self.load(ids, &mut words);
        words
    }

    /// Visits one of the states that each number stands for.
    pub(super) fn unpack(&self, ids: impl Iterator<Item = StateId>, mut visit: impl FnMut(&State)) {
        let mut state = self.start.clone();
        let mut words = Vec::new();
        for id in ids {
            self.load([id].into_iter(), &mut words);
            self.rules.layout.unpack(&words, &mut state);
            visit(&state);
        }
    }

    /// Puts ascending numbers in an order that does not depend on which thread gave them.
    ///
    /// Direct numbers are in such an order already. Of any others, those that one thread has given
    /// come first, in the order in which it met their states, and so nearest to the start first.
    /// In a table they are those below `numbered_in_order`. A number on a page says nothing of when
    /// its state was met, so `reindex` has listed them. The rest go by the hashes of their words.
    pub(super) fn in_fixed_order(
        &self,
        ids: impl Iterator<Item = StateId>,
        numbered_in_order: u64,
    ) -> Vec<StateId> {
        let mut ids: Vec<StateId> = ids.collect();
        let ordered = match self.index {
            StateIndex::Direct { .. } => ids.len(),
            StateIndex::Hashed(_) => ids.partition_point(|&id| u64::from(id) < numbered_in_order),
            StateIndex::Paged(_) => self.bring_forward_those_met_first(&mut ids),
        };
        ids[ordered..].sort_by_cached_key(|&id| hash(self.words([id].into_iter())));
        ids
    }

    /// Moves those of some ascending numbers that are in `met_first` to the front, in its order.
    /// Returns how many they are.
    fn bring_forward_those_met_first(&self, ids: &mut Vec<StateId>) -> usize {
        let mut moved = StateSet::default();
        let mut front = self.met_first.clone();
        // A number that was set aside but never given may stand for any state, or for none.
        front.retain(|id| ids.binary_search(id).is_ok() && moved.insert(*id));
        let count = front.len();
        ids.retain(|&id| !moved.contains(id));
        ids.splice(..0, front);
        count
    }

    /// Replaces `words` with those of a batch.
    #[inline]
    fn load(&self, batch: impl Iterator<Item = StateId>, words: &mut Vec<u64>) {
        words.clear();
        match &self.representatives {
            Some(representatives) => representatives.read(batch, words),
            None => self.index.read(batch, words),
        }
    }

    /// Numbers the successors of the worker's batch, new or not. Returns the effort of their keys.
    #[inline]
    fn number_successors(&self, worker: &mut PackedWorker) -> Result<u64, Full> {
        let PackedWorker { batch, words, successors, keys, numberer, page_buffers, .. } = worker;
        let (Some(representatives), StateIndex::Hashed(table)) =
            (&self.representatives, &self.index)
        else {
            let expanded = ExpandedBatch { ids: batch, words, successors };
            self.index.intern(expanded, numberer, page_buffers)?;
            return Ok(0);
        };
        let states = &successors.words[..successors.len * table.width()];
        keys.clear();
        keys.extend(states);
        representatives.canonicaliser.canonicalise(keys);
        table.intern(keys, numberer)?;
        representatives.offer(&numberer.ids, states);
        Ok(successors.len as u64 * representatives.canonicaliser.effort())
    }
}

impl Worker for PackedWorker<'_, '_> {
    #[inline]
    fn moves(&self) -> BatchMoves<'_> {
        let Successors { lanes, costs, .. } = &self.successors;
        BatchMoves { from_lane: lanes, to: &self.numberer.ids, cost: costs }
    }

    fn bytes(&self) -> u64 {
        size_of_val(&self.successors.words[..]) as u64
    }
}

impl<'w, 'l> StateSpace for Packed<'w, 'l> {
    type Worker = PackedWorker<'w, 'l>;

    fn worker(&self) -> PackedWorker<'w, 'l> {
        let mut expander = Expander::new(self.world, self.rules.clone(), &self.start, self.limits);
        expander.set_tolerant(self.is_tolerant);
        PackedWorker {
            expander,
            batch: Vec::new(),
            words: Vec::new(),
            successors: Successors::default(),
            keys: Vec::new(),
            numberer: Numberer::default(),
            page_buffers: PageBuffers::default(),
            estimate_buffers: EstimateBuffers::default(),
        }
    }

    fn start(&self) -> StateId {
        self.start_id
    }

    fn cost_of_starting(&self) -> Option<u64> {
        let estimate = self
            .reweighter
            .as_ref()
            .map_or(0, |reweighter| reweighter.start_estimate);
        (estimate != DEAD).then_some(estimate.into())
    }

    fn id_limit(&self) -> usize {
        self.index.id_limit()
    }

    fn costs(&self) -> Costs {
        // A move that a bound foresees in full has a reduced cost of 0.
        if self.reweighter.is_some() { Costs::AtLeast(0) } else { self.rules.costs }
    }

    fn batch_size(&self) -> usize {
        batch_size(&self.rules)
    }

    fn test_goals(
        &self,
        worker: &mut PackedWorker,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<GoalTest, Limit> {
        self.load(batch, &mut worker.words);
        let test = worker.expander.test_goals(&worker.words)?;
        // Every state is tested before it is expanded, and before its cost is ruled out.
        if let Some(representatives) = &self.representatives
            && !representatives
                .canonicaliser
                .covers(&worker.words, test.met | test.faulty)
        {
            representatives.fail(MergeFailure::Uncovered);
            return Err(Limit::Memory);
        }
        Ok(test)
    }

    fn suspects(&self, worker: &mut PackedWorker, batch: impl Iterator<Item = StateId>) -> u64 {
        self.load(batch, &mut worker.words);
        worker.expander.suspects(&worker.words, &mut worker.successors)
    }

    #[inline]
    fn expand(
        &self,
        worker: &mut PackedWorker,
        states: impl Iterator<Item = StateId>,
    ) -> Result<u64, Halt> {
        if self.is_out_of_ids() {
            return Err(Halt::Stopped(Limit::Memory));
        }
        let PackedWorker { expander, batch, words, successors, .. } = worker;
        batch.clear();
        batch.extend(states);
        self.load(batch.iter().copied(), words);
        let mut effort = expander.expand(words, successors)?;
        effort += self.number_successors(worker).map_err(|Full| Halt::Full)?;

        if let Some(reweighter) = &self.reweighter {
            let PackedWorker { batch, successors, numberer, estimate_buffers, .. } = worker;
            let width = self.rules.layout.words;
            let ids = &mut numberer.ids;
            match reweighter.reweight(batch, successors, ids, width, estimate_buffers) {
                Ok(estimating) => effort += estimating,
                Err(Inconsistent) => {
                    let merged = self.representatives.as_ref();
                    merged
                        .expect("every bound is consistent")
                        .fail(MergeFailure::Inconsistent);
                    return Err(Halt::Stopped(Limit::Memory));
                }
            }
        }
        Ok(effort)
    }

    fn set_shared(&mut self, is_shared: bool) {
        if let Some(table) = self.index.table_mut() {
            table.is_shared = is_shared;
        }
    }

    fn make_room(&mut self, workers: &[PackedWorker], thread_pool: Option<&dyn ThreadPool>) {
        if let Some(table) = self.index.table_mut() {
            table.grow(workers.iter().map(|worker| &worker.numberer), thread_pool);
        }
        if let Some(reweighter) = &mut self.reweighter {
            reweighter.grow(self.index.id_limit());
        }
        if let Some(representatives) = &mut self.representatives {
            representatives.grow(self.index.id_limit());
        }
    }

    fn bytes(&self) -> u64 {
        self.index.bytes()
            + self.reweighter.as_ref().map_or(0, Reweighter::bytes)
            + self.representatives.as_ref().map_or(0, Representatives::bytes)
    }
}
