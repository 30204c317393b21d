//! Decides how much may be spent on projections at each pause, and which tables are kept.
//!
//! At first little is spent, since most levels that are searched for long have a better bound or
//! none at all. Each table that improves on all other bounds earns credit for larger ones.

use std::sync::Arc;

use super::abstract_graph::TableAllowance;
use super::climb::{Climb, ClimbStep, Summit};
use super::collection::TableCollection;
use super::features::{FeatureChoice, Features};
use super::flaws::FlawFinder;
use super::table::{NoTable, ProjectionTable, TableAttempt};
use crate::base::diagnostic::counted;
use crate::base::limits::Limit;
use crate::compile::project::Implications;
use crate::prove::forecast::{REDUNDANT_SHARE, SHARE_TO_KEEP};
use crate::prove::source::{BoundSource, Occasion, Offer};
use crate::search::Estimator;
use crate::search::algorithm::SearchBudget;

/// With no credit, one part in so many of the work may be spent: while no other bound is much
/// better than these tables, and once one is.
const DIVISOR_IN_THE_LEAD: u64 = 4;
const DIVISOR_BEHIND: u64 = 32;
/// Other bounds are much better if they would leave no more than this share of the search.
const LEADING_SHARE: f64 = 0.5;
/// A table that helps earns so many times its effort. The next is often thirty times as large.
const CREDIT_FACTOR: u64 = 48;
/// No credit allows more than so many times the work.
const MOST_PER_WORK: u64 = 4;
/// To give up a table wastes all that it has cost, so one that has been begun may overdraw.
const OVERDRAFT: u64 = 3;
/// A table is given up once it has taken so many times what was expected, or else `LEAST_PATIENCE`,
/// which is enough to project most tasks.
const PATIENCE_FACTOR: u64 = 8;
const LEAST_PATIENCE: u64 = 1 << 19;
/// A table may take `2^GAIN_EXPONENT` times the effort of the last for each halving of the search.
/// The forecast sees only the next few layers, so it understates what is saved.
const GAIN_EXPONENT: i32 = 8;
/// Once the tables of one pause leave less than this share of the search, it may well end under
/// them. So the climb waits for the next pause, unless it is still gaining.
const AMPLE_SHARE: f64 = 0.002;
/// From so many samples a flaw is sought. Some flaws are mere accidents of one route.
const FLAWS_SOUGHT: usize = 4;
/// For tests: the effort for each pause, and the steps taken in it.
const EAGER_EFFORT: u64 = 1 << 13;
const EAGER_STEPS: usize = 2;

/// Offers pattern databases over slots and values.
#[derive(Default)]
pub enum ProjectionSource {
    #[default]
    Unasked,
    Growing(Box<TableGrower>),
    Spent,
}

pub struct TableGrower {
    implications: Implications,
    features: Features,
    climb: Climb,
    /// Those of the best pattern that are still to be tried, the next last.
    siblings: Vec<FeatureChoice>,
    collection: TableCollection,
    /// The effort of all attempts so far.
    spent: u64,
    credit: u64,
    /// Whether the collection has changed since it was offered.
    has_news: bool,
    /// Whether hazards may have spoilt a table so far.
    has_met_hazard: bool,
}

impl BoundSource for ProjectionSource {
    fn offer(
        &mut self,
        occasion: &Occasion,
        budget: &mut SearchBudget,
    ) -> Result<Option<Offer>, Limit> {
        if let Self::Unasked = self {
            *self = TableGrower::new(occasion).map_or(Self::Spent, |own| Self::Growing(own.into()));
        }
        let Self::Growing(grower) = self else { return Ok(None) };
        grower.grow(occasion, budget)?;
        let offer = grower.take_offer(occasion);
        if grower.siblings.is_empty() && grower.climb.steps(&grower.features).is_empty() {
            *self = Self::Spent;
        }
        Ok(offer)
    }

    fn is_spent(&self) -> bool {
        matches!(self, Self::Spent)
    }
}

impl TableGrower {
    fn new(occasion: &Occasion) -> Option<Self> {
        let features = Features::new(occasion.task, occasion.samples);
        let state_words = occasion.task.task.layout.words;
        let climb = Climb::new(&features)?;
        let implications = Implications::new(&occasion.task.task);
        Some(Self {
            climb,
            features,
            siblings: Vec::new(),
            collection: TableCollection { tables: Vec::new(), state_words },
            spent: implications.effort,
            implications,
            credit: 0,
            has_news: false,
            has_met_hazard: false,
        })
    }

    /// The effort that may be spent now, if what has been earned counts so many times.
    fn allowance(&self, occasion: &Occasion, times: u64) -> u64 {
        if occasion.is_eager {
            return EAGER_EFFORT;
        }
        let work = occasion.work;
        let divisor =
            if self.is_in_the_lead(occasion) { DIVISOR_IN_THE_LEAD } else { DIVISOR_BEHIND };
        let earned = (work / divisor).saturating_add(self.credit).saturating_mul(times);
        earned
            .min(work.saturating_mul(MOST_PER_WORK))
            .saturating_sub(self.spent)
    }

    fn is_in_the_lead(&self, occasion: &Occasion) -> bool {
        let forecast = occasion.forecast;
        let own = match &self.climb.summit {
            Some(summit) => forecast.estimates(&*summit.table),
            None => forecast.estimates(&self.collection),
        };
        forecast.share_left(&own, occasion.in_use) > LEADING_SHARE
    }

    /// Climbs as far as it can afford, and spends what is left on the siblings of that pattern.
    fn grow(&mut self, occasion: &Occasion, budget: &mut SearchBudget) -> Result<(), Limit> {
        let most_steps = if occasion.is_eager { EAGER_STEPS } else { usize::MAX };
        for _ in 0..most_steps {
            let allowance = self.allowance(occasion, 1);
            let mut steps = self.climb.steps(&self.features).into_iter();
            let Some(step) = steps.find(|step| step.expected_effort <= allowance) else { break };
            let has_failed = self.try_step(step, occasion, budget)?;
            let estimates = occasion.forecast.estimates(&self.collection);
            if has_failed && occasion.forecast.share_left(occasion.in_use, &estimates) < AMPLE_SHARE
            {
                break;
            }
        }
        while let Some(expected_effort) = self.climb.summit.as_ref().map(|summit| summit.effort)
            && expected_effort <= self.allowance(occasion, 1)
            && let Some(choice) = self.siblings.pop()
        {
            let attempt = self.attempt(&choice, expected_effort, occasion, budget)?;
            if let Ok(table) = attempt.table {
                self.collect(Arc::new(table), attempt.effort, occasion);
            }
        }
        Ok(())
    }

    /// Returns whether it has failed.
    fn try_step(
        &mut self,
        step: ClimbStep,
        occasion: &Occasion,
        budget: &mut SearchBudget,
    ) -> Result<bool, Limit> {
        let TableAttempt { table, effort } =
            self.attempt(&step.choice, step.expected_effort, occasion, budget)?;
        match table {
            Ok(table) => {
                let table = Arc::new(table);
                self.collect(table.clone(), effort, occasion);
                if !table.has_hazard && !self.features.base.omits_hazards {
                    self.features.base.omits_hazards = true;
                    // What the pattern has kept only to rule out hazards is no longer needed.
                    if self.has_met_hazard {
                        self.climb.begin_again(&self.features);
                        self.siblings.clear();
                        return Ok(false);
                    }
                }
                self.has_met_hazard |= table.has_hazard;
                if occasion.is_eager || self.is_a_gain(&table, effort, occasion) {
                    self.climb.take(step, Summit { table, effort });
                    self.siblings = self.climb.siblings(&self.features);
                    self.siblings.reverse();
                    self.climb.remedies = self.remedies(occasion);
                    return Ok(false);
                }
                self.climb.refuse(&step);
            }
            Err(NoTable::TooCostly) => self.climb.put_off(&step, effort),
            Err(NoTable::Useless) => {
                self.has_met_hazard |= self.climb.summit.is_none();
                self.climb.refuse(&step);
            }
        }
        Ok(true)
    }

    /// The features to blame for the flaws that lie ahead of a few samples, the smallest first.
    fn remedies(&mut self, occasion: &Occasion) -> Vec<FeatureChoice> {
        let Some(summit) = &self.climb.summit else { return Vec::new() };
        let task = &occasion.task.task;
        let pattern = self.features.pattern(&self.climb.choice);
        let mut finder = FlawFinder::new(task, &pattern, &summit.table);
        let samples = occasion.samples.chunks_exact(task.layout.words);
        let spacing = samples.len().div_ceil(FLAWS_SOUGHT);
        let mut remedies = Vec::new();
        for sample in samples.step_by(spacing) {
            let remedy = self.features.of_slots(&finder.blame_from(sample, summit.effort / 2));
            if remedy.iter().any(|chosen| !chosen.is_empty()) && !remedies.contains(&remedy) {
                remedies.push(remedy);
            }
        }
        self.spent += finder.effort;
        remedies.sort_by_key(|remedy| self.features.growth(remedy));
        remedies
    }

    fn attempt(
        &mut self,
        choice: &FeatureChoice,
        expected_effort: u64,
        occasion: &Occasion,
        budget: &mut SearchBudget,
    ) -> Result<TableAttempt, Limit> {
        let task = &occasion.task.task;
        let patience = expected_effort.saturating_mul(PATIENCE_FACTOR).max(LEAST_PATIENCE);
        let held = self.collection.bytes();
        let allowance = TableAllowance {
            effort: self.allowance(occasion, OVERDRAFT).min(patience),
            bytes: occasion.bytes.saturating_sub(held),
        };
        let pattern = self.features.pattern(choice);
        let start = &occasion.samples[..task.layout.words];
        let attempt = budget.aside(held, |budget| {
            ProjectionTable::attempt(task, &self.implications, &pattern, start, allowance, budget)
        })?;
        self.spent += attempt.effort;
        Ok(attempt)
    }

    /// Whether a table is enough better than that of the best pattern so far to make up for its size.
    fn is_a_gain(&self, table: &ProjectionTable, effort: u64, occasion: &Occasion) -> bool {
        let forecast = occasion.forecast;
        let after = forecast.estimates(table);
        let Some(summit) = &self.climb.summit else {
            return after.iter().any(|&estimate| estimate > 0);
        };
        let share = forecast.share_left(&forecast.estimates(&*summit.table), &after);
        let growth = effort as f64 / summit.effort.max(1) as f64;
        share <= REDUNDANT_SHARE && share.powi(GAIN_EXPONENT) * growth <= 1.0
    }

    /// Keeps a table if it adds to the others, and gives credit if it adds much to all bounds.
    fn collect(&mut self, table: Arc<ProjectionTable>, effort: u64, occasion: &Occasion) {
        let forecast = occasion.forecast;
        let mut before = forecast.estimates(&self.collection);
        for (own, &in_use) in before.iter_mut().zip(occasion.in_use) {
            *own = in_use.max(*own);
        }
        let share = forecast.share_left(&before, &forecast.estimates(&*table));
        if share <= SHARE_TO_KEEP {
            self.credit = self.credit.saturating_add(effort.saturating_mul(CREDIT_FACTOR));
        }
        if share <= REDUNDANT_SHARE || occasion.is_eager {
            self.collection.tables.push(table);
            self.has_news = true;
        }
    }

    fn take_offer(&mut self, occasion: &Occasion) -> Option<Offer> {
        if !std::mem::take(&mut self.has_news) {
            return None;
        }
        self.collection.drop_redundant(occasion.forecast);
        let tables = self.collection.tables.len();
        let estimator = Arc::new(self.collection.clone());
        let summary = format!("{} of parts of the state", counted(tables, "table"));
        Some(Offer { estimator, summary, tables })
    }
}
