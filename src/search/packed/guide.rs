//! Makes the search A*, without its knowing. Each move is charged what it costs, less the progress
//! that a bound sees in it, and moves to dead states are dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::hashed::zeros;
use crate::base::processor::prefetch;
use crate::compile::kernel::Successors;
use crate::search::algorithm::StateId;

/// The estimate of a state from which the goal cannot be reached.
pub const DEAD: u32 = u32::MAX - 1;

/// A lower bound on the cost that remains. It must be *consistent*: 0 at a goal, and falling along
/// no move by more than that costs.
pub trait Estimator: Send + Sync {
    /// Appends the estimate of each of some packed states.
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>);

    /// Of one estimate, counted in fast states.
    fn effort(&self) -> u64;

    fn bytes(&self) -> u64;
}

pub struct Guide {
    estimator: Arc<dyn Estimator>,
    /// By state: zero, or one more than its estimate.
    known: Vec<AtomicU32>,
    pub of_start: u32,
}

/// One thread's buffers, for the states that have no estimate yet.
#[derive(Default)]
pub struct Unknown {
    ids: Vec<StateId>,
    words: Vec<u64>,
    estimates: Vec<u32>,
}

impl Guide {
    /// The start has the number 0.
    pub fn new(estimator: Arc<dyn Estimator>, start: &[u64], bound: usize) -> Self {
        let mut estimates = Vec::new();
        let known = zeros::<AtomicU32>(bound);
        estimator.estimate(start, &mut estimates);
        known[0].store(estimates[0] + 1, Relaxed);
        Self { estimator, known, of_start: estimates[0] }
    }

    pub fn grow(&mut self, bound: usize) {
        self.known.resize_with(bound, AtomicU32::default);
    }

    /// Charges the moves from the states `from` anew. `to` are the numbers of their successors.
    /// Returns the effort.
    pub fn recharge(
        &self,
        from: &[StateId],
        (moves, to): (&mut Successors, &mut Vec<StateId>),
        (unknown, width): (&mut Unknown, usize),
    ) -> u64 {
        let known = |id: StateId| self.known[id as usize].load(Relaxed);
        for &id in from.iter().chain(&*to) {
            prefetch(&self.known, id as usize);
        }
        let Unknown { ids, words, estimates } = unknown;
        ids.clear();
        words.clear();
        estimates.clear();
        for (&id, state) in to.iter().zip(moves.words.chunks_exact(width)) {
            if known(id) == 0 {
                ids.push(id);
                words.extend(state);
            }
        }
        self.estimator.estimate(words, estimates);
        for (&id, estimate) in ids.iter().zip(estimates) {
            self.known[id as usize].store(*estimate + 1, Relaxed);
        }
        let mut kept = 0;
        for index in 0..to.len() {
            let id = to[index];
            let lane = moves.lanes[index];
            let before = known(from[usize::from(lane)]);
            let after = known(id);
            let cost = moves.costs[index]
                .saturating_add(after.into())
                .checked_sub(before.into());
            moves.costs[kept] = cost.expect("every bound is consistent");
            (to[kept], moves.lanes[kept]) = (id, lane);
            kept += usize::from(after != DEAD + 1);
        }
        to.truncate(kept);
        ids.len() as u64 * self.estimator.effort()
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.known[..]) as u64 + self.estimator.bytes()
    }
}
