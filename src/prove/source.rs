//! What every way of deriving a bound has in common.

use std::sync::Arc;

use super::forecast::Forecast;
use super::routing::TokenRouter;
use crate::base::limits::Limit;
use crate::compile::task::FactoredTask;
use crate::search::Estimator;
use crate::search::algorithm::SearchBudget;

/// One way to derive bounds. It is asked at each pause of a long search.
pub trait BoundSource {
    /// A bound that is better than this source's last, if the work so far pays for one. It takes
    /// the place of that last one if it is kept.
    fn offer(
        &mut self,
        occasion: &Occasion,
        budget: &mut SearchBudget,
    ) -> Result<Option<OfferedBound>, Limit>;

    /// Whether it will never offer again.
    fn is_spent(&self) -> bool;

    /// A finder of routes through what it has derived, once it has such a thing.
    fn router(&self, _start: &[u64]) -> Option<TokenRouter> {
        None
    }
}

/// What a source has to go on at one pause.
pub struct Occasion<'o> {
    pub task: &'o Arc<FactoredTask>,
    /// Packed states: the start, and then some that were reached lately.
    pub samples: &'o [u64],
    pub forecast: &'o Forecast<'o>,
    /// The estimate of each sample under the bounds that have been kept so far.
    pub in_use: &'o [u32],
    /// What the search has cost so far, counted in the states of a blind search. A source spends in
    /// proportion to it.
    pub work: u64,
    /// The most memory that the offer may take.
    pub bytes: u64,
    /// For tests: whatever can be built is built and used, whatever it gains.
    pub is_eager: bool,
}

/// A consistent bound, and what it is.
#[derive(Clone)]
pub struct OfferedBound {
    pub estimator: Arc<dyn Estimator>,
    /// It completes "at least 40, by ...", as "3 tables" does.
    pub summary: String,
    /// How many tables it looks up.
    pub tables: usize,
}
