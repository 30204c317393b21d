//! What happens when the search pauses and asks for a better bound.
//!
//! 1. The states that it has stored since the last pause are added to its *work*, which is counted
//!    in the states of a blind search. All that follows is paid for in proportion to that.
//! 2. Each source may offer a bound. An offer is kept if the forecast says that it helps.
//! 3. A new bound makes the search begin again, so what has been kept is handed over only once it
//!    helps a lot.
//!
//! Work is on about the scale of *effort*, so that a bound's effort can be added to it. But it is
//! reckoned here from the number of states alone, and is not the search's own count of effort.

use std::sync::Arc;

use super::counts::{count_bound, neighbour_bound};
use super::forecast::{Forecast, REDUNDANT_SHARE, SHARE_TO_KEEP, share_for_a_restart};
use super::greatest::greatest_of;
use super::invariant::{Refutation, Refuter, offer_of};
use super::one_shot::OneShotSource;
use super::projections::ProjectionSource;
use super::relaxed::{dead_state_bound, trail_bound};
use super::routing::TokenRouter;
use super::selection::PatternSelector;
use super::source::{BoundSource, Occasion, OfferedBound};
use super::toggles::toggle_bound;
use crate::base::limits::Limit;
use crate::compile::task::FactoredTask;
use crate::search::Estimator;
use crate::search::algorithm::SearchBudget;

/// The bounds together may take one part in so many of the memory. The rest is the search's.
const MEMORY_DIVISOR: u64 = 3;
/// The work that an eager prover takes to have been done: enough for the levels of tests.
const EAGER_WORK: u64 = 1 << 17;

/// Chooses the bounds for one search.
pub struct Prover {
    task: Arc<FactoredTask>,
    sources: Vec<Box<dyn BoundSource>>,
    /// For each source, its offer that is worth using.
    kept: Vec<Option<OfferedBound>>,
    /// For tests: every offer is used, whatever it gains.
    is_eager: bool,
    /// The work of one state of a blind search.
    state_work: u64,
    /// What the search has cost so far, counted in the states of a blind search.
    work: u64,
    /// That, and what its next layer will cost unless a bound comes first.
    work_soon: u64,
    /// How many states the search had stored at its last pause.
    states_at_last_pause: u64,
    /// What the search runs under. `None` while it is blind.
    in_use: Option<Arc<dyn Estimator>>,
    /// Whether some kept offer is not yet in use.
    has_news: bool,
    refuter: Refuter,
    /// The proof that there is no solution, once there is one.
    pub refutation: Option<Refutation>,
}

/// What a search that has paused tells of itself.
pub struct SearchProgress<'p> {
    /// Packed states: the start, and then some that were reached lately.
    pub samples: &'p [u64],
    /// By how much the cost of its layers rose while the number of its states doubled.
    pub cost_to_double: u64,
    /// The memory that it holds meanwhile.
    pub bytes: u64,
}

/// Every source, those first that are quick to ask, since later ones need only add to them.
fn all_sources() -> Vec<Box<dyn BoundSource>> {
    vec![
        Box::new(OneShotSource::new(count_bound)),
        Box::new(OneShotSource::new(toggle_bound)),
        Box::new(OneShotSource::new(neighbour_bound)),
        Box::new(OneShotSource::new(trail_bound)),
        Box::new(OneShotSource::new(dead_state_bound)),
        Box::new(PatternSelector::default()),
        Box::new(ProjectionSource::default()),
    ]
}

impl Prover {
    pub fn new(task: Arc<FactoredTask>, state_work: u64, is_eager: bool) -> Self {
        let sources = all_sources();
        Self {
            task,
            kept: vec![None; sources.len()],
            sources,
            is_eager,
            state_work,
            work: 0,
            work_soon: 0,
            states_at_last_pause: 0,
            in_use: None,
            has_news: false,
            refuter: Refuter::default(),
            refutation: None,
        }
    }

    /// The offers that make up the bound which `improve` has just returned.
    pub fn offers(&self) -> impl Iterator<Item = &OfferedBound> {
        self.kept.iter().flatten()
    }

    /// A finder of routes from a packed state, once some source has derived what one needs.
    pub fn router(&self, start: &[u64]) -> Option<TokenRouter> {
        self.sources.iter().find_map(|source| source.router(start))
    }

    /// At how many states a search that has stored so many should next pause.
    pub fn next_pause(&self, states: u64) -> u64 {
        if self.refuter.is_spent() && self.sources.iter().all(|source| source.is_spent()) {
            return u64::MAX;
        }
        // Growing by a quarter keeps the pauses few, and no bound waits long once affordable.
        states + states / 4 + 1
    }

    /// A bound that is so much better than the last that the search should begin again under it.
    /// `None` if the search should carry on as it is.
    pub fn improve(
        &mut self,
        progress: &SearchProgress,
        budget: &mut SearchBudget,
    ) -> Result<Option<Arc<dyn Estimator>>, Limit> {
        self.count_work(budget);
        if self.refute(progress, budget) {
            return Ok(self.in_use.clone());
        }
        let forecast = Forecast::new(progress.samples, progress.cost_to_double);
        for index in 0..self.sources.len() {
            if !self.sources[index].is_spent() {
                self.ask(index, &forecast, progress, budget)?;
            }
        }
        if !self.has_news {
            return Ok(None);
        }

        let before = self.estimates(self.in_use.as_deref(), &forecast);
        let after = self.estimates_of(&self.kept, &forecast);
        let most_left = share_for_a_restart(self.in_use.is_some());
        if !self.is_eager && forecast.share_left(&before, &after) > most_left {
            return Ok(None);
        }
        self.drop_redundant_offers(&after, &forecast);
        self.has_news = false;
        self.in_use = self.greatest(&self.kept);
        Ok(self.in_use.clone())
    }

    /// The budget has the states that the search has stored in all, over every time that it has begun.
    fn count_work(&mut self, budget: &SearchBudget) {
        // Under a bound, a state is also charged twice an estimate's effort.
        // The 2 is a rough weight and not a count, since the search estimates each state once.
        let estimating = self.in_use.as_ref().map_or(0, |bound| 2 * bound.effort());
        let state_work = self.state_work + estimating;
        self.work += budget.states.saturating_sub(self.states_at_last_pause) * state_work;
        self.states_at_last_pause = budget.states;
        let next_layer = budget.states_soon().saturating_sub(budget.states);
        self.work_soon =
            if self.is_eager { EAGER_WORK } else { self.work + next_layer * state_work };
    }

    /// Whether invariants show that there is no solution. No other bound is then needed.
    fn refute(&mut self, progress: &SearchProgress, budget: &SearchBudget) -> bool {
        let found =
            self.refuter
                .attempt(&self.task, progress.samples, self.work_soon, budget.limits);
        let Some(refutation) = found else { return false };
        self.sources.clear();
        self.kept = vec![Some(offer_of(&refutation, self.task.task.layout.words))];
        self.in_use = self.greatest(&self.kept);
        self.refutation = Some(refutation);
        true
    }

    /// Gives one source its turn, and keeps its offer if that helps.
    fn ask(
        &mut self,
        index: usize,
        forecast: &Forecast,
        progress: &SearchProgress,
        budget: &mut SearchBudget,
    ) -> Result<(), Limit> {
        let before = self.estimates_of(&self.kept, forecast);
        let bytes_kept: u64 = self.offers().map(|offer| offer.estimator.bytes()).sum();
        let occasion = Occasion {
            task: &self.task,
            samples: progress.samples,
            forecast,
            in_use: &before,
            work: self.work_soon,
            bytes: (budget.limits.most_bytes() / MEMORY_DIVISOR).saturating_sub(bytes_kept),
            is_eager: self.is_eager,
        };
        // The search's own memory already counts the bound that it uses.
        let bytes_in_use = self.in_use.as_ref().map_or(0, |bound| bound.bytes());
        let held = progress.bytes + bytes_kept.saturating_sub(bytes_in_use);
        let source = &mut self.sources[index];
        let Some(offer) = budget.aside(held, |budget| source.offer(&occasion, budget))? else {
            return Ok(());
        };

        let mut candidate = self.kept.clone();
        candidate[index] = Some(offer);
        let after = self.estimates_of(&candidate, forecast);
        if self.is_eager || forecast.share_left(&before, &after) <= SHARE_TO_KEEP {
            self.kept = candidate;
            self.has_news = true;
        }
        Ok(())
    }

    /// Drops the offers that add next to nothing to the others, since each slows every estimate.
    fn drop_redundant_offers(&mut self, with_all: &[u32], forecast: &Forecast) {
        for index in 0..self.kept.len() {
            if self.is_eager || self.kept[index].is_none() || self.offers().count() == 1 {
                continue;
            }
            let mut fewer = self.kept.clone();
            fewer[index] = None;
            let without = self.estimates_of(&fewer, forecast);
            if forecast.share_left(&without, with_all) > REDUNDANT_SHARE {
                self.kept = fewer;
            }
        }
    }

    fn greatest(&self, offers: &[Option<OfferedBound>]) -> Option<Arc<dyn Estimator>> {
        let bounds = offers.iter().flatten().map(|offer| offer.estimator.clone());
        greatest_of(bounds.collect(), self.task.task.layout.words)
    }

    fn estimates_of(&self, offers: &[Option<OfferedBound>], forecast: &Forecast) -> Vec<u32> {
        self.estimates(self.greatest(offers).as_deref(), forecast)
    }

    fn estimates(&self, bound: Option<&dyn Estimator>, forecast: &Forecast) -> Vec<u32> {
        match bound {
            Some(bound) => forecast.estimates(bound),
            None => vec![0; forecast.samples.len() / self.task.task.layout.words],
        }
    }
}
