//! The source of pattern databases over tokens, and what it does at one pause of the search.
//!
//! 1. The level's abstraction is derived, unless that has been done, and *pruned* of the places
//!    from which a token can never win. If it needs more work than has been earned, it is put off.
//! 2. Each of two series builds the largest collection of databases that it can afford. A
//!    collection is kept if the forecast says that it helps.
//! 3. A new heuristic makes the search begin again, so it is offered only if it helps a lot.
//!    Otherwise what was built at this pause is thrown away.

use std::sync::Arc;

use super::series::{Allowance, CollectionSeries, PatternCollection};
use crate::base::diagnostic::counted;
use crate::base::limits::Limit;
use crate::prove::abstraction::NoAbstraction;
use crate::prove::forecast::{Forecast, REDUNDANT_SHARE, SHARE_TO_KEEP, share_for_a_restart};
use crate::prove::heuristic::{AdditiveSet, Heuristic};
use crate::prove::pattern_database::{CostPartitioning, PatternDatabase};
use crate::prove::pruned_abstraction::{NotPruned, PrunedAbstraction};
use crate::prove::routing::TokenRouter;
use crate::prove::source::{BoundSource, Occasion, OfferedBound};
use crate::search::Estimator;
use crate::search::algorithm::SearchBudget;

/// How many steps of grounding one unit of work pays for.
const GROUNDING_STEPS_PER_WORK: u64 = 128;
/// If grounding runs out of steps, it is tried again once the work is this many times as much.
/// The attempts that fail then cost only a fraction of the last one.
const GROUNDING_BACKOFF: u64 = 4;

/// Chooses the pattern databases over tokens for one search.
pub struct PatternSelector {
    preparation: Preparation,
    /// Neither way to share out costs is always the better, so each has a series of its own.
    series: [CollectionSeries; 2],
    /// What it offered last.
    heuristic: Option<Arc<Heuristic>>,
}

/// How far the level's abstraction has got. It is derived once, and serves every database.
enum Preparation {
    /// It is to be tried as soon as the search has done this much work.
    Waiting {
        until_work: u64,
    },
    Ready(Arc<PrunedAbstraction>),
    /// There is none.
    Hopeless,
}

impl Default for PatternSelector {
    fn default() -> Self {
        Self {
            preparation: Preparation::Waiting { until_work: 0 },
            series: [
                CollectionSeries::new(CostPartitioning::ZeroOne),
                CollectionSeries::new(CostPartitioning::Full),
            ],
            heuristic: None,
        }
    }
}

impl BoundSource for PatternSelector {
    fn offer(
        &mut self,
        occasion: &Occasion,
        budget: &mut SearchBudget,
    ) -> Result<Option<OfferedBound>, Limit> {
        self.prepare(occasion, budget)?;
        let Preparation::Ready(pruned) = &self.preparation else { return Ok(None) };
        let Some(better) = self.better_heuristic(&pruned.clone(), occasion, budget)? else {
            return Ok(None);
        };
        let tables = better.databases().count();
        let estimator = self.heuristic.insert(Arc::new(better)).clone();
        Ok(Some(OfferedBound { estimator, summary: counted(tables, "table"), tables }))
    }

    fn is_spent(&self) -> bool {
        matches!(self.preparation, Preparation::Hopeless)
    }

    fn router(&self, start: &[u64]) -> Option<TokenRouter> {
        let Preparation::Ready(pruned) = &self.preparation else { return None };
        Some(TokenRouter::new(pruned.clone(), start.to_vec()))
    }
}

impl PatternSelector {
    /// Tries to derive the abstraction, if that is due.
    fn prepare(&mut self, occasion: &Occasion, budget: &mut SearchBudget) -> Result<(), Limit> {
        let Preparation::Waiting { until_work } = &mut self.preparation else { return Ok(()) };
        if occasion.work < *until_work {
            return Ok(());
        }
        let steps = occasion.work * GROUNDING_STEPS_PER_WORK;
        match PrunedAbstraction::new(occasion.task, occasion.samples, steps, budget) {
            Ok(pruned) => self.preparation = Preparation::Ready(Arc::new(pruned)),
            Err(NotPruned::Lacking(NoAbstraction::OutOfSteps)) => {
                *until_work = occasion.work * GROUNDING_BACKOFF;
            }
            // Some goal asks nothing of any token, so every estimate would be 0.
            Err(NotPruned::Lacking(NoAbstraction::NothingAsked)) => {
                self.preparation = Preparation::Hopeless;
            }
            Err(NotPruned::Stopped(limit)) => return Err(limit),
        }
        Ok(())
    }

    /// Gives each series one turn to add to the last heuristic.
    fn better_heuristic(
        &mut self,
        pruned: &Arc<PrunedAbstraction>,
        occasion: &Occasion,
        budget: &mut SearchBudget,
    ) -> Result<Option<Heuristic>, Limit> {
        let Occasion { forecast, in_use, is_eager, .. } = *occasion;
        let old_sets = self.heuristic.as_ref().map(|last| last.additive_sets.clone());
        let mut best = Heuristic::new(pruned.clone(), old_sets.unwrap_or_default());
        let mut best_estimates = in_use.to_vec();
        let old_bytes = best.bytes();

        let mut has_kept_any = false;
        for series in &mut self.series {
            let new_bytes = best.bytes() - old_bytes;
            let allowance = Allowance {
                work: occasion.work,
                bytes: occasion.bytes.saturating_sub(new_bytes),
                may_skip_sizes: !is_eager,
            };
            let Some(collection) = series.take_next(pruned, &allowance) else { continue };
            let candidate = best.with(build(collection, pruned, new_bytes, budget)?);
            let estimates = forecast.estimates(&candidate);
            if is_eager || forecast.share_left(&best_estimates, &estimates) <= SHARE_TO_KEEP {
                best = candidate;
                for (greatest, estimate) in best_estimates.iter_mut().zip(estimates) {
                    *greatest = estimate.max(*greatest);
                }
                has_kept_any = true;
            } else {
                series.back_off();
            }
        }

        let most_left = share_for_a_restart(self.heuristic.is_some());
        let is_worth_a_restart =
            is_eager || forecast.share_left(in_use, &best_estimates) <= most_left;
        // Without a restart, even a collection that helped is dropped. Its series does not back
        // off, but nor does it offer that one again: it goes on to another grouping or a larger
        // size.
        if !has_kept_any || !is_worth_a_restart {
            return Ok(None);
        }
        Ok(Some(without_redundant_sets(best, forecast)))
    }
}

/// Drops the additive sets that add next to nothing to the others. The oldest are tried first,
/// since they tend to be the weakest, though one series may lag behind the other. The newest
/// always stays.
fn without_redundant_sets(mut heuristic: Heuristic, forecast: &Forecast) -> Heuristic {
    // Each trial is held against the whole heuristic, so that small losses cannot add up.
    let with_all = forecast.estimates(&heuristic);
    let mut index = 0;
    while index + 1 < heuristic.additive_sets.len() {
        let fewer = heuristic.without(index);
        if forecast.share_left(&forecast.estimates(&fewer), &with_all) > REDUNDANT_SHARE {
            heuristic = fewer;
        } else {
            index += 1;
        }
    }
    heuristic
}

/// Fills a database for each pattern. `bytes_held` is the memory of other new databases, which
/// counts against the limit meanwhile.
fn build(
    collection: PatternCollection,
    pruned: &PrunedAbstraction,
    mut bytes_held: u64,
    budget: &mut SearchBudget,
) -> Result<Vec<AdditiveSet>, Limit> {
    let PatternCollection { patterns, partitioning } = collection;
    let mut databases = Vec::new();
    for pattern in patterns {
        budget.note_entries(pattern.entries);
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
