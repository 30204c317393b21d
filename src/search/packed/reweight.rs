//! Makes the search A*, without its knowing. Each move is given its *reduced cost*: what it costs,
//! less the progress that a bound sees in it. Moves to dead states are dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::table::zeros;
use crate::base::processor::prefetch;
use crate::compile::kernel::Successors;
use crate::search::algorithm::{DEAD, StateId};

/// A lower bound on the cost that remains. It must be *consistent*: 0 at a goal, and falling along
/// no move by more than that costs.
pub trait Estimator: Send + Sync {
    /// Appends the estimate of each of some packed states.
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>);

    /// Appends a guess at how far each state is from a goal, for a search that wants any route. It
    /// need not be a lower bound, but it is `DEAD` only for a dead state.
    fn guess(&self, states: &[u64], guesses: &mut Vec<u32>) {
        self.estimate(states, guesses);
    }

    /// The effort that one estimate takes.
    fn effort(&self) -> u64;

    fn bytes(&self) -> u64;
}

/// A bound, and its estimate for each state that has been met.
pub struct Reweighter {
    pub estimator: Arc<dyn Estimator>,
    /// For each state, zero if it has no estimate yet, or else one more than its estimate.
    known: Vec<AtomicU32>,
    pub start_estimate: u32,
}

/// Says that an estimate has fallen along a move by more than that costs.
///
/// Where twins are merged, each class has the estimate of one of them. That is a lower bound for
/// them all, but need not be consistent. A search that meets no such move is still right: the first
/// state of a best route that it has not expanded would come before every dearer goal.
pub struct Inconsistent;

/// One thread's buffers, for the states that have no estimate yet.
#[derive(Default)]
pub struct EstimateBuffers {
    ids: Vec<StateId>,
    words: Vec<u64>,
    estimates: Vec<u32>,
}

impl Reweighter {
    /// The start must have the number 0, and every state a number below `id_limit`.
    pub fn new(estimator: Arc<dyn Estimator>, start: &[u64], id_limit: usize) -> Self {
        let mut estimates = Vec::new();
        estimator.estimate(start, &mut estimates);
        let start_estimate = estimates[0];
        let known = zeros::<AtomicU32>(id_limit);
        known[0].store(start_estimate + 1, Relaxed);
        Self { estimator, known, start_estimate }
    }

    pub fn grow(&mut self, id_limit: usize) {
        self.known.resize_with(id_limit, AtomicU32::default);
    }

    #[inline(always)]
    fn known(&self, id: StateId) -> u32 {
        self.known[id as usize].load(Relaxed)
    }

    /// Gives the moves of the batch `from` their reduced costs, and drops those to dead states.
    /// `to` has the number of each successor, and afterwards says how many are left. The words
    /// of `moves` are then out of step with the rest. Returns the effort.
    pub fn reweight(
        &self,
        from: &[StateId],
        moves: &mut Successors,
        to: &mut Vec<StateId>,
        width: usize,
        buffers: &mut EstimateBuffers,
    ) -> Result<u64, Inconsistent> {
        for &id in from.iter().chain(&*to) {
            prefetch(&self.known, id as usize);
        }
        let estimated = self.estimate_new(to, &moves.words, width, buffers);

        // Each move is copied down, and the next overwrites it if it is dropped. That takes no branch.
        let mut kept = 0;
        for index in 0..to.len() {
            let id = to[index];
            let lane = moves.lanes[index];
            // Both are one more than an estimate, which cancels out.
            let before = self.known(from[usize::from(lane)]);
            let after = self.known(id);
            let reduced_cost = moves.costs[index]
                .saturating_add(after.into())
                .checked_sub(before.into());
            moves.costs[kept] = reduced_cost.ok_or(Inconsistent)?;
            to[kept] = id;
            moves.lanes[kept] = lane;
            kept += usize::from(after != DEAD + 1);
        }
        to.truncate(kept);
        Ok(estimated * self.estimator.effort())
    }

    /// Estimates those of some states that have no estimate yet. Returns how many that were.
    #[inline(always)]
    fn estimate_new(
        &self,
        states: &[StateId],
        state_words: &[u64],
        width: usize,
        buffers: &mut EstimateBuffers,
    ) -> u64 {
        let EstimateBuffers { ids, words, estimates } = buffers;
        ids.clear();
        words.clear();
        estimates.clear();
        for (&id, state) in states.iter().zip(state_words.chunks_exact(width)) {
            if self.known(id) == 0 {
                ids.push(id);
                words.extend(state);
            }
        }
        self.estimator.estimate(words, estimates);
        // Twins share a number, and their estimates may differ. The first that is stored must stay.
        for (&id, estimate) in ids.iter().zip(estimates) {
            _ = self.known[id as usize].compare_exchange(0, *estimate + 1, Relaxed, Relaxed);
        }
        ids.len() as u64
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.known[..]) as u64 + self.estimator.bytes()
    }
}
