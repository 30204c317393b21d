//! What happens when the search pauses and asks for a better heuristic.
//!
//! 1. The states that it has stored since the last pause are added to its *work*, which is counted
//!    in the states of a blind search. All that follows is paid for in proportion to that.
//! 2. The level's abstraction is derived, unless that has been done, and *pruned* of the places
//!    from which a token can never win. If it needs more work than has been earned, it is put off.
//! 3. Each of two series builds the largest collection of databases that it can afford. A
//!    collection is kept if the forecast says that it helps.
//! 4. A new heuristic makes the search begin again, so it is handed over only if it helps a lot.
//!    Otherwise what was built at this pause is thrown away.
//!
//! Work is on about the scale of *effort*, so that a heuristic's effort can be added to it. But it
//! is reckoned here from the number of states alone, and is not the search's own count of effort.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::forecast::Forecast;
use super::series::{Allowance, CollectionSeries, PatternCollection};
use crate::base::limits::Limit;
use crate::compile::task::FactoredTask;
use crate::prove::abstraction::NoAbstraction;
use crate::prove::heuristic::{AdditiveSet, Heuristic};
use crate::prove::pattern_database::{CostPartitioning, PatternDatabase};
use crate::prove::pruned_abstraction::{NotPruned, PrunedAbstraction};
use crate::search::Estimator;
use crate::search::algorithm::SearchBudget;

/// How many steps of grounding one unit of work pays for.
const GROUNDING_STEPS_PER_WORK: u64 = 128;
/// If grounding runs out of steps, it is tried again once the work is this many times as much.
/// The attempts that fail then cost only a fraction of the last one.
const GROUNDING_BACKOFF: u64 = 4;
/// The databases together may take one part in so many of the memory. The rest is the search's.
const MEMORY_DIVISOR: u64 = 3;
/// The work that an eager selector takes to have been done: enough for the levels of tests.
const EAGER_WORK: u64 = 1 << 17;

// Each of these is a share of the search's states that the forecast says would be left.

/// A new collection is kept if it leaves no more than this, since each one slows every estimate.
const SHARE_TO_KEEP: f64 = 0.9;
/// A better heuristic must leave no more than this, to make up for beginning the search again.
const SHARE_TO_REPLACE: f64 = 0.8;
/// The first heuristic must do better still, since a state under any is slower than a blind one.
const SHARE_TO_BEGIN: f64 = 0.5;

/// Chooses the heuristics for one search.
pub struct PatternSelector {
    preparation: Preparation,
    /// Neither way to share out costs is always the better, so each has a series of its own.
    series: [CollectionSeries; 2],
    /// For tests: each size of pattern is built in turn and used, whatever it gains.
    is_eager: bool,
    /// What the search has cost so far, counted in the states of a blind search.
    work: u64,
    /// How many states the search had stored at its last pause.
    states_at_last_pause: u64,
    /// What the search runs under. `None` while it is blind.
    heuristic: Option<Arc<Heuristic>>,
    /// The entries of all the databases that have been built, whether kept or not.
    pub entries_built: u64,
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

/// How far the level's abstraction has got. It is derived once, and serves every database.
enum Preparation {
    /// It is to be tried as soon as the search has done this much work.
    Waiting {
        task: Box<FactoredTask>,
        until_work: u64,
    },
    Ready(Arc<PrunedAbstraction>),
    /// There is none, so the search stays blind.
    Hopeless,
}

impl PatternSelector {
    /// Without a task, it never finds a heuristic.
    pub fn new(task: Option<FactoredTask>, is_eager: bool) -> Self {
        let preparation = match task {
            Some(task) => Preparation::Waiting { task: Box::new(task), until_work: 0 },
            None => Preparation::Hopeless,
        };
        Self {
            preparation,
            series: [
                CollectionSeries::new(CostPartitioning::ZeroOne),
                CollectionSeries::new(CostPartitioning::Full),
            ],
            is_eager,
            work: 0,
            states_at_last_pause: 0,
            heuristic: None,
            entries_built: 0,
        }
    }

    /// At how many states a search that has stored so many should next pause.
    pub fn next_pause(&self, states: u64) -> u64 {
        match self.preparation {
            Preparation::Hopeless => u64::MAX,
            // Growing by a quarter keeps the pauses few, and no database waits long once
            // affordable.
            Preparation::Waiting { .. } | Preparation::Ready(_) => states + states / 4 + 1,
        }
    }

    /// A heuristic that is so much better than the last that the search should begin again under
    /// it. `None` if the search should carry on as it is.
    pub fn improve(
        &mut self,
        progress: &SearchProgress,
        budget: &mut SearchBudget,
    ) -> Result<Option<Arc<Heuristic>>, Limit> {
        self.count_work(budget.states);
        budget.aside(progress.bytes, |budget| {
            self.prepare(progress.samples, budget)?;
            let Preparation::Ready(pruned) = &self.preparation else { return Ok(None) };
            let Some(better) = self.better_heuristic(&pruned.clone(), progress, budget)? else {
                return Ok(None);
            };
            self.heuristic = Some(Arc::new(better));
            Ok(self.heuristic.clone())
        })
    }

    /// `states` is how many the search has stored in all, over every time that it has begun.
    fn count_work(&mut self, states: u64) {
        // A state is one unit, and under a heuristic it is also charged twice an estimate's effort.
        // The 2 is a rough weight and not a count, since the search estimates each state once.
        let estimating = self.heuristic.as_ref().map_or(0, |heuristic| 2 * heuristic.effort());
        self.work += (states - self.states_at_last_pause) * (1 + estimating);
        self.states_at_last_pause = states;
        if self.is_eager {
            self.work = EAGER_WORK;
        }
    }

    /// Tries to derive the abstraction, if that is due.
    fn prepare(&mut self, samples: &[u64], budget: &mut SearchBudget) -> Result<(), Limit> {
        let Preparation::Waiting { task, until_work } = &mut self.preparation else {
            return Ok(());
        };
        if self.work < *until_work {
            return Ok(());
        }
        match PrunedAbstraction::new(task, samples, self.work * GROUNDING_STEPS_PER_WORK, budget) {
            Ok(pruned) => self.preparation = Preparation::Ready(Arc::new(pruned)),
            Err(NotPruned::Lacking(NoAbstraction::OutOfSteps)) => {
                *until_work = self.work * GROUNDING_BACKOFF;
            }
            // Some goal asks nothing of any token, so every estimate would be 0.
            Err(NotPruned::Lacking(NoAbstraction::NothingAsked)) => {
                self.preparation = Preparation::Hopeless;
            }
            Err(NotPruned::Stopped(limit)) => return Err(limit),
        }
        Ok(())
    }

    /// Gives each series one turn to add to the heuristic that is in use.
    fn better_heuristic(
        &mut self,
        pruned: &Arc<PrunedAbstraction>,
        progress: &SearchProgress,
        budget: &mut SearchBudget,
    ) -> Result<Option<Heuristic>, Limit> {
        let forecast = Forecast::new(progress.samples, progress.cost_to_double);
        let (sets_in_use, estimates_in_use) = match &self.heuristic {
            Some(in_use) => (in_use.additive_sets.clone(), forecast.estimates(in_use)),
            None => (Vec::new(), vec![0; progress.samples.len() / pruned.abstraction.state_words]),
        };
        let mut best = Heuristic::new(pruned.clone(), sets_in_use);
        let mut best_estimates = estimates_in_use.clone();
        let bytes_in_use = best.bytes();

        let mut has_kept_any = false;
        for turn in 0..self.series.len() {
            let allowance = Allowance {
                work: self.work,
                bytes: (budget.limits.most_bytes() / MEMORY_DIVISOR).saturating_sub(best.bytes()),
                may_skip_sizes: !self.is_eager,
            };
            let Some(collection) = self.series[turn].take_next(pruned, &allowance) else {
                continue;
            };
            // The search's own memory already counts the databases that it uses.
            let new_bytes = best.bytes() - bytes_in_use;
            let candidate = best.with(self.build(collection, pruned, new_bytes, budget)?);
            let estimates = forecast.estimates(&candidate);
            if self.is_eager || forecast.share_left(&best_estimates, &estimates) <= SHARE_TO_KEEP {
                best = candidate;
                best_estimates = estimates;
                has_kept_any = true;
            } else {
                self.series[turn].back_off();
            }
        }

        let most_left = if self.heuristic.is_some() { SHARE_TO_REPLACE } else { SHARE_TO_BEGIN };
        let is_worth_a_restart =
            self.is_eager || forecast.share_left(&estimates_in_use, &best_estimates) <= most_left;
        // Without a restart, even a collection that helped is dropped. Its series does not back
        // off, but nor does it offer that one again: it goes on to another grouping or a larger
        // size.
        if !has_kept_any || !is_worth_a_restart {
            return Ok(None);
        }
        Ok(Some(forecast.without_redundant_sets(best)))
    }

    /// Fills a database for each pattern. `bytes_held` is the memory of other new databases, which
    /// counts against the limit meanwhile.
    fn build(
        &mut self,
        collection: PatternCollection,
        pruned: &PrunedAbstraction,
        mut bytes_held: u64,
        budget: &mut SearchBudget,
    ) -> Result<Vec<AdditiveSet>, Limit> {
        let PatternCollection { patterns, partitioning } = collection;
        let mut databases = Vec::new();
        for pattern in patterns {
            // The progress line shows this count, which explains why the search stands still.
            self.entries_built += pattern.entries;
            budget.limits.status.entries.store(self.entries_built, Relaxed);
            let database = budget.aside(bytes_held, |budget| {
                PatternDatabase::fill(&pruned.abstraction, pattern, partitioning, budget)
            })?;
            bytes_held += database.bytes();
            databases.push(database);
        }
        Ok(match partitioning {
            // A move is charged only to the first follower that it shifts, if any, and no follower
            // is in two of the patterns. So no move is paid for twice.
            CostPartitioning::ZeroOne => vec![AdditiveSet::from(databases)],
            // `Full` shares nothing out: each database pays for every move. So they may not be
            // added, and each is a set by itself, of which only the greatest counts.
            CostPartitioning::Full => databases
                .into_iter()
                .map(|database| AdditiveSet::from([database]))
                .collect(),
        })
    }
}
