//! Tables put together: the greatest of several sums.

use std::sync::Arc;

use super::survey::Survey;
use super::tables::{Reading, Table};
use super::tokens::Place;
use crate::search::{DEAD, Estimator};

/// How many lookups take as long as a state does in a blind search.
const LOOKUPS_A_STATE: u64 = 12;

/// Tables no two of which charge for the same move.
pub type Sum = Arc<[Table]>;

pub struct Bound {
    survey: Arc<Survey>,
    reading: Reading,
    /// The words of a state.
    width: usize,
    pub(super) sums: Vec<Sum>,
}

impl Bound {
    pub(super) fn new(survey: Arc<Survey>, width: usize, sums: Vec<Sum>) -> Self {
        Self { reading: Reading::new(&survey.sketch), survey, width, sums }
    }

    pub(super) fn with(&self, sums: Vec<Sum>) -> Self {
        Self::new(self.survey.clone(), self.width, sums)
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.sums.iter().flat_map(|sum| sum.iter())
    }

    pub fn estimates(&self, states: &[u64]) -> Vec<u32> {
        let mut estimates = Vec::new();
        self.estimate(states, &mut estimates);
        estimates
    }

    /// Appends the places of a state's tokens, unless one of them is dead.
    #[inline]
    fn read(&self, state: &[u64], places: &mut Vec<Place>) -> bool {
        let Survey { sketch, live } = &*self.survey;
        let first = places.len();
        let is_live = self.reading.kinds.iter().all(|(kind, own)| {
            sketch.kinds[*kind].read(state, places);
            places[first + own.start..]
                .iter()
                .all(|&place| live[*kind].contains(place.into()))
        });
        places.truncate(if is_live { places.len() } else { first });
        is_live
    }
}

impl Estimator for Bound {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        let first = estimates.len();
        let count = states.len() / self.width;
        let mut places = Vec::with_capacity(count * self.reading.len);
        let is_live = |state| if self.read(state, &mut places) { 0 } else { DEAD };
        estimates.extend(states.chunks_exact(self.width).map(is_live));
        let mut live: Vec<_> = estimates[first..].iter_mut().filter(|own| **own == 0).collect();
        let mut totals = vec![0u32; live.len()];
        // A table at a time, so that its misses in the cache overlap.
        for sum in &self.sums {
            for table in sum.iter() {
                for (total, places) in
                    totals.iter_mut().zip(places.chunks_exact(self.reading.len.max(1)))
                {
                    *total = total.saturating_add(table.estimate(places));
                }
            }
            for (own, total) in live.iter_mut().zip(&mut totals) {
                **own = std::mem::take(total).clamp(**own, DEAD);
            }
        }
    }

    fn effort(&self) -> u64 {
        2 + self.tables().map(Table::lookups).sum::<u64>() / LOOKUPS_A_STATE
    }

    fn bytes(&self) -> u64 {
        self.tables().map(Table::bytes).sum()
    }
}
