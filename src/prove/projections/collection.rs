//! Several tables as one bound. Each pays for every move, so only the greatest counts.

use std::sync::Arc;

use super::table::ProjectionTable;
use crate::prove::forecast::{Forecast, REDUNDANT_SHARE};
use crate::search::{DEAD, Estimator};

#[derive(Clone)]
pub struct TableCollection {
    /// The oldest is first.
    pub tables: Vec<Arc<ProjectionTable>>,
    pub state_words: usize,
}

impl TableCollection {
    /// Drops the tables that add next to nothing to the others.
    pub fn drop_redundant(&mut self, forecast: &Forecast) {
        // Each trial is held against the whole collection, so that small losses cannot add up.
        let with_all = forecast.estimates(self);
        let mut index = 0;
        while index + 1 < self.tables.len() {
            let mut fewer = self.clone();
            fewer.tables.remove(index);
            if forecast.share_left(&forecast.estimates(&fewer), &with_all) > REDUNDANT_SHARE {
                *self = fewer;
            } else {
                index += 1;
            }
        }
    }

    /// Appends for each state what `combine` makes of the tables' estimates.
    fn combined(&self, states: &[u64], results: &mut Vec<u32>, combine: impl Fn(u32, u32) -> u32) {
        let first = results.len();
        results.resize(first + states.len() / self.state_words, 0);
        let mut own = Vec::new();
        for table in &self.tables {
            own.clear();
            table.estimate(states, &mut own);
            for (result, &own) in results[first..].iter_mut().zip(&own) {
                *result = combine(*result, own);
            }
        }
    }
}

impl Estimator for TableCollection {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        self.combined(states, estimates, u32::max);
    }

    /// The sum shows progress in any of the tables.
    fn guess(&self, states: &[u64], guesses: &mut Vec<u32>) {
        self.combined(states, guesses, |sum, own| match sum.max(own) {
            DEAD => DEAD,
            _ => sum.saturating_add(own).min(DEAD - 1),
        });
    }

    fn effort(&self) -> u64 {
        self.tables
            .iter()
            .map(|table| table.effort())
            .sum::<u64>()
            .div_ceil(2)
    }

    fn bytes(&self) -> u64 {
        self.tables.iter().map(|table| table.bytes()).sum()
    }
}
