//! Gives one number to all the states that a symmetry maps onto each other, which are *twins*.
//!
//! The table holds their key. A key may be a state that cannot be reached, of which the facts
//! behind a bound need not hold. So the first twin that was met is kept too, and stands for them all.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::table::zeros;
use crate::search::algorithm::StateId;

/// Proved symmetries of a level's rules. They keep each move, its cost, the goal and the errors.
/// Under a bound, they must be proved for every state, since a search then passes over some.
pub trait Canonicaliser: Send + Sync {
    /// Overwrites each of some packed states with its key. Two states have one key just if they
    /// are twins.
    fn canonicalise(&self, states: &mut [u64]);

    /// Whether the proof says what these states and their twins do. `ends` has a bit for each that
    /// is a goal, or whose test of the goal is an error.
    fn covers(&self, states: &[u64], ends: u64) -> bool;

    /// The effort that one key takes.
    fn effort(&self) -> u64;
}

/// Why a search that merges twins has stopped. All that it had ruled out until then still holds.
#[derive(Clone, Copy)]
pub enum MergeFailure {
    /// It has met a state that the proof does not cover.
    Uncovered,
    /// Its bound gives twins different estimates, and so is not consistent on them.
    Inconsistent,
}

/// The state that stands for each class of twins.
pub struct Representatives {
    pub canonicaliser: Arc<dyn Canonicaliser>,
    width: usize,
    /// The words of each, by number.
    states: Vec<AtomicU64>,
    /// For each number, whether some thread has chosen its state.
    is_chosen: Vec<AtomicBool>,
    is_uncovered: AtomicBool,
    is_inconsistent: AtomicBool,
}

impl Representatives {
    /// The start must have the number 0, and every state a number below `id_limit`.
    pub fn new(canonicaliser: Arc<dyn Canonicaliser>, start: &[u64], id_limit: usize) -> Self {
        let representatives = Self {
            canonicaliser,
            width: start.len(),
            states: zeros(id_limit * start.len()),
            is_chosen: zeros(id_limit),
            is_uncovered: AtomicBool::new(false),
            is_inconsistent: AtomicBool::new(false),
        };
        representatives.offer(&[0], start);
        representatives
    }

    pub fn grow(&mut self, id_limit: usize) {
        self.states.resize_with(id_limit * self.width, AtomicU64::default);
        self.is_chosen.resize_with(id_limit, AtomicBool::default);
    }

    fn words_of(&self, id: StateId) -> &[AtomicU64] {
        &self.states[id as usize * self.width..][..self.width]
    }

    /// Lets each of some states stand for its number, unless another does already. A state is read
    /// only in a later layer, and so after its thread has written all of it.
    pub fn offer(&self, ids: &[StateId], states: &[u64]) {
        for (&id, state) in ids.iter().zip(states.chunks_exact(self.width)) {
            let is_chosen = &self.is_chosen[id as usize];
            if !is_chosen.load(Relaxed) && !is_chosen.swap(true, Relaxed) {
                for (stored, &word) in self.words_of(id).iter().zip(state) {
                    stored.store(word, Relaxed);
                }
            }
        }
    }

    /// Appends the words of the states that stand for these numbers.
    pub fn read(&self, ids: impl Iterator<Item = StateId>, words: &mut Vec<u64>) {
        for id in ids {
            words.extend(self.words_of(id).iter().map(|word| word.load(Relaxed)));
        }
    }

    pub fn fail(&self, failure: MergeFailure) {
        match failure {
            MergeFailure::Uncovered => self.is_uncovered.store(true, Relaxed),
            MergeFailure::Inconsistent => self.is_inconsistent.store(true, Relaxed),
        }
    }

    pub fn failure(&self) -> Option<MergeFailure> {
        if self.is_uncovered.load(Relaxed) {
            return Some(MergeFailure::Uncovered);
        }
        self.is_inconsistent
            .load(Relaxed)
            .then_some(MergeFailure::Inconsistent)
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.states[..]) + size_of_val(&self.is_chosen[..])) as u64
    }
}
