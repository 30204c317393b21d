//! Packed states, with every guess that the rules give of how near they are to the goal.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::goal_distance::GoalDistance;
use crate::base::costs::Costs;
use crate::base::limits::{Limit, ThreadPool};
use crate::compile::task::Layout;
use crate::search::algorithm::{GoalTest, Guide, Halt, StateId, StateSpace};
use crate::search::{DEAD, Estimator, Packed, hash, zeros};

/// The size of the table of novelties. Two that share a bit only make a state seem less new.
const NOVELTY_WORDS: usize = 1 << 15;
/// The work that a greedy search adds to each state, chiefly for its queues.
const WORK_TO_QUEUE: u64 = 2;

/// What the rules say of the way to the goal.
#[derive(Clone)]
pub struct Guides {
    /// The bound that the search runs under.
    pub bound: Option<Arc<dyn Estimator>>,
    pub goal: Option<Arc<GoalDistance>>,
}

/// The space that a greedy search runs on.
///
/// Each guide gives a guess. One more, the last, puts *novel* states first: those in which some
/// byte has a value that it has had in no state with the same guesses.
pub struct GuidedSpace<'w> {
    pub packed: Packed<'w, 'w>,
    layout: Arc<Layout>,
    guides: Guides,
    /// A bit for each novelty that has been met. Only one thread uses it.
    met: Vec<AtomicU64>,
}

impl Guides {
    /// The work that they add to each state of a search.
    pub fn work(&self) -> u64 {
        let estimating = self.bound.as_ref().map_or(0, |bound| bound.effort());
        WORK_TO_QUEUE + estimating + self.goal.as_ref().map_or(0, |goal| goal.work())
    }

    /// For each guide, its guess for each of some packed states.
    fn guess(&self, states: &[u64]) -> Vec<Vec<u32>> {
        let mut by_guide = Vec::new();
        if let Some(bound) = &self.bound {
            bound.guess(states, by_guide.push_mut(Vec::new()));
        }
        if let Some(goal) = &self.goal {
            goal.guess(states, by_guide.push_mut(Vec::new()));
        }
        by_guide
    }
}

impl<'w> GuidedSpace<'w> {
    pub fn new(packed: Packed<'w, 'w>, layout: Arc<Layout>, guides: Guides) -> Self {
        Self { packed, layout, guides, met: zeros(NOVELTY_WORDS) }
    }

    /// Notes the bytes of a state, and says whether one is new among the states of its `level`.
    fn is_novel(&self, state: &[u64], level: u32) -> bool {
        let bytes = state.iter().flat_map(|word| word.to_le_bytes());
        let mut is_novel = false;
        for (position, byte) in (0u32..).zip(bytes) {
            let novelty = u64::from(level) << 32 | u64::from(position) << 8 | u64::from(byte);
            let hash = hash([novelty]);
            let word = &self.met[(hash / 64 % NOVELTY_WORDS as u64) as usize];
            let before = word.load(Relaxed);
            word.store(before | 1 << (hash % 64), Relaxed);
            is_novel |= before >> (hash % 64) & 1 == 0;
        }
        is_novel
    }
}

impl Guide for GuidedSpace<'_> {
    fn guide_count(&self) -> usize {
        1 + usize::from(self.guides.bound.is_some()) + usize::from(self.guides.goal.is_some())
    }

    fn guess(&self, _: &mut Self::Worker, states: &[StateId], guesses: &mut Vec<u32>) -> u64 {
        let words = self.packed.words(states.iter().copied());
        let by_guide = self.guides.guess(&words);
        for (index, state) in words.chunks_exact(self.layout.words).enumerate() {
            let first = guesses.len();
            guesses.extend(by_guide.iter().map(|own| own[index]));
            let sum: u64 = guesses[first..].iter().map(|&guess| u64::from(guess)).sum();
            let level = sum.min(u64::from(DEAD / 4)) as u32;
            guesses.push(if self.is_novel(state, level) { level } else { level + DEAD / 2 });
            // What follows the end of a timeline is not known yet.
            if self.layout.is_at_horizon(state) {
                guesses[first] = DEAD;
            }
        }
        states.len() as u64 * self.guides.work()
    }
}

impl<'w> StateSpace for GuidedSpace<'w> {
    type Worker = <Packed<'w, 'w> as StateSpace>::Worker;

    fn worker(&self) -> Self::Worker {
        self.packed.worker()
    }

    fn start(&self) -> StateId {
        self.packed.start()
    }

    fn id_limit(&self) -> usize {
        self.packed.id_limit()
    }

    fn costs(&self) -> Costs {
        self.packed.costs()
    }

    fn batch_size(&self) -> usize {
        self.packed.batch_size()
    }

    fn test_goals(
        &self,
        worker: &mut Self::Worker,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<GoalTest, Limit> {
        self.packed.test_goals(worker, batch)
    }

    fn suspects(&self, worker: &mut Self::Worker, batch: impl Iterator<Item = StateId>) -> u64 {
        self.packed.suspects(worker, batch)
    }

    fn expand(
        &self,
        worker: &mut Self::Worker,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<u64, Halt> {
        self.packed.expand(worker, batch)
    }

    fn make_room(&mut self, workers: &[Self::Worker], thread_pool: Option<&dyn ThreadPool>) {
        self.packed.make_room(workers, thread_pool);
    }

    fn bytes(&self) -> u64 {
        self.packed.bytes() + size_of_val(&self.met[..]) as u64
    }
}
