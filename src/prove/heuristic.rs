//! Pattern databases put together: the greatest of several sums. Planners call this form the
//! *canonical heuristic*.

use std::sync::Arc;

use super::pattern_database::{PatternDatabase, PlaceListLayout};
use super::pruned_abstraction::PrunedAbstraction;
use super::tokens::PlaceId;
use crate::search::{DEAD, Estimator};

/// How many lookups take about as long as a state does in a blind search.
const LOOKUPS_PER_STATE: u64 = 12;
/// What an estimate takes besides its lookups, in the same unit: chiefly the reading of its tokens.
const EFFORT_TO_READ: u64 = 2;

/// Pattern databases no two of which pay for the same move, so that their estimates may be added.
pub type AdditiveSet = Arc<[PatternDatabase]>;

/// A consistent lower bound on the cost from a state to the goal.
pub struct Heuristic {
    pruned: Arc<PrunedAbstraction>,
    place_list: PlaceListLayout,
    /// The oldest comes first.
    pub(super) additive_sets: Vec<AdditiveSet>,
}

impl Heuristic {
    /// The databases must all be of this abstraction.
    pub(super) fn new(pruned: Arc<PrunedAbstraction>, additive_sets: Vec<AdditiveSet>) -> Self {
        Self { place_list: PlaceListLayout::new(&pruned.abstraction), pruned, additive_sets }
    }

    /// This heuristic, and some more sets. The databases are shared, not copied.
    pub(super) fn with(&self, more: Vec<AdditiveSet>) -> Self {
        let mut additive_sets = self.additive_sets.clone();
        additive_sets.extend(more);
        Self::new(self.pruned.clone(), additive_sets)
    }

    /// This heuristic, less the set with some index.
    pub(super) fn without(&self, index: usize) -> Self {
        let mut additive_sets = self.additive_sets.clone();
        additive_sets.remove(index);
        Self::new(self.pruned.clone(), additive_sets)
    }

    pub fn databases(&self) -> impl Iterator<Item = &PatternDatabase> {
        self.additive_sets.iter().flat_map(|set| set.iter())
    }

    /// Appends a packed state's place list and returns true, unless a token is on a dead place.
    #[inline]
    fn read_if_live(&self, state: &[u64], places: &mut Vec<PlaceId>) -> bool {
        let PrunedAbstraction { abstraction, live_places } = &*self.pruned;
        let list_start = places.len();
        for listed in &self.place_list.kinds {
            abstraction.kinds[listed.kind].read(state, places);
            let just_read = &places[list_start + listed.positions.start..];
            if !just_read
                .iter()
                .all(|&place| live_places[listed.kind].contains(place.into()))
            {
                places.truncate(list_start);
                return false;
            }
        }
        true
    }
}

impl Estimator for Heuristic {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        let states = states.chunks_exact(self.pruned.abstraction.state_words);
        let first = estimates.len();
        let mut place_lists = Vec::with_capacity(states.len() * self.place_list.len);
        let first_estimate =
            |state| if self.read_if_live(state, &mut place_lists) { 0 } else { DEAD };
        estimates.extend(states.map(first_estimate));

        // Only the live states have place lists, and only they are looked up.
        let mut live_estimates: Vec<&mut u32> = estimates[first..]
            .iter_mut()
            .filter(|estimate| **estimate != DEAD)
            .collect();
        let mut sums = vec![0u32; live_estimates.len()];
        for set in &self.additive_sets {
            // All states go through one database before the next, so that its cache misses overlap.
            for database in set.iter() {
                let lists = place_lists.chunks_exact(self.place_list.len.max(1));
                for (sum, places) in sums.iter_mut().zip(lists) {
                    *sum = sum.saturating_add(database.estimate(places));
                }
            }
            for (estimate, sum) in live_estimates.iter_mut().zip(&mut sums) {
                **estimate = (*sum).min(DEAD).max(**estimate);
                *sum = 0;
            }
        }
    }

    fn effort(&self) -> u64 {
        let lookups: u64 = self.databases().map(PatternDatabase::lookups).sum();
        EFFORT_TO_READ + lookups / LOOKUPS_PER_STATE
    }

    fn bytes(&self) -> u64 {
        self.databases().map(PatternDatabase::bytes).sum()
    }
}
