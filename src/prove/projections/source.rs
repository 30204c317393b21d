//! Makes the tables that the funds allow at each pause, and offers those that help.

use std::sync::Arc;

use super::abstract_graph::TableAllowance;
use super::climb::{Climb, ClimbStep, Summit};
use super::collection::TableCollection;
use super::features::{FeatureChoice, Features};
use super::flaws::FlawFinder;
use super::funds::Funds;
use super::table::{NoTable, ProjectionTable, TableAttempt};
use crate::base::diagnostic::counted;
use crate::base::limits::Limit;
use crate::compile::project::Implications;
use crate::prove::forecast::{REDUNDANT_SHARE, SHARE_TO_KEEP};
use crate::prove::source::{BoundSource, Occasion, OfferedBound};
use crate::search::Estimator;
use crate::search::algorithm::SearchBudget;

/// A table may take `2^GAIN_EXPONENT` times the effort of the last for each halving of the search.
/// The forecast sees only the next few layers, so it understates what is saved.
const GAIN_EXPONENT: i32 = 8;
/// Once the tables of one pause leave less than this share of the search, it may well end under
/// them. So the climb waits for the next pause, unless it is still gaining.
const AMPLE_SHARE: f64 = 0.002;
/// From so many samples a flaw is sought. Some flaws are mere accidents of one route.
const FLAWS_SOUGHT: usize = 4;
/// For tests: so many steps are tried at each pause.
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
    funds: Funds,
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
    ) -> Result<Option<OfferedBound>, Limit> {
        if let Self::Unasked = self {
            *self = TableGrower::new(occasion).map_or(Self::Spent, |own| Self::Growing(own.into()));
        }
        let Self::Growing(grower) = self else { return Ok(None) };
        grower.grow(occasion, budget)?;
        // A list may hold the place of each thing, and not the thing at each place.
        if grower.has_tried_all() && grower.features.give_up_values() {
            grower.begin_again();
            grower.grow(occasion, budget)?;
        }
        let offer = grower.take_offer(occasion);
        if grower.has_tried_all() {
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
        let mut funds = Funds::default();
        funds.spend(implications.effort);
        Some(Self {
            climb,
            features,
            siblings: Vec::new(),
            collection: TableCollection { tables: Vec::new(), state_words },
            implications,
            funds,
            has_news: false,
            has_met_hazard: false,
        })
    }

    fn review_funds(&mut self, occasion: &Occasion) {
        let summit = self.climb.summit.as_ref();
        let own = summit.map(|summit| occasion.forecast.estimates(&*summit.table));
        self.funds.compare(own.as_deref(), occasion);
    }

    fn has_tried_all(&self) -> bool {
        self.siblings.is_empty() && self.climb.steps(&self.features).is_empty()
    }

    fn begin_again(&mut self) {
        self.climb.begin_again(&self.features);
        self.siblings.clear();
    }

    /// Climbs as far as it can afford, and spends what is left on the siblings of that pattern.
    fn grow(&mut self, occasion: &Occasion, budget: &mut SearchBudget) -> Result<(), Limit> {
        let most_steps = if occasion.is_eager { EAGER_STEPS } else { usize::MAX };
        for _ in 0..most_steps {
            self.review_funds(occasion);
            let is_affordable =
                |step: &ClimbStep| self.funds.can_afford(step.expected_effort, occasion);
            let steps = self.climb.steps(&self.features);
            let Some(step) = steps.into_iter().find(is_affordable) else { break };
            let has_failed = self.try_step(step, occasion, budget)?;
            let estimates = occasion.forecast.estimates(&self.collection);
            if has_failed && occasion.forecast.share_left(occasion.in_use, &estimates) < AMPLE_SHARE
            {
                break;
            }
        }
        while let Some(expected_effort) = self.climb.summit.as_ref().map(|summit| summit.effort)
            && self.funds.can_afford(expected_effort, occasion)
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
        let table = match table {
            Ok(table) => Arc::new(table),
            Err(NoTable::TooCostly) => {
                self.climb.put_off(&step, effort);
                return Ok(true);
            }
            Err(NoTable::Useless) => {
                self.has_met_hazard |= self.climb.summit.is_none();
                self.climb.refuse(&step);
                return Ok(true);
            }
        };
        self.collect(table.clone(), effort, occasion);
        self.has_met_hazard |= table.has_hazard;
        if !table.has_hazard && !self.features.base.omits_hazards {
            self.features.base.omits_hazards = true;
            // What the pattern has kept only to rule out hazards is no longer needed.
            if self.has_met_hazard {
                self.begin_again();
                return Ok(false);
            }
        }
        if !occasion.is_eager && !self.is_a_gain(&table, effort, occasion) {
            self.climb.refuse(&step);
            return Ok(true);
        }
        self.climb.take(step, Summit { table, effort });
        self.siblings = self.climb.siblings(&self.features);
        self.siblings.reverse();
        self.climb.remedies = self.remedies(occasion);
        Ok(false)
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
        self.funds.spend(finder.effort);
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
        let held = self.collection.bytes();
        let allowance = TableAllowance {
            effort: self.funds.most_for(expected_effort, occasion),
            bytes: occasion.bytes.saturating_sub(held),
        };
        let pattern = self.features.pattern(choice);
        let start = &occasion.samples[..task.layout.words];
        let attempt = budget.aside(held, |budget| {
            ProjectionTable::attempt(task, &self.implications, &pattern, start, allowance, budget)
        })?;
        self.funds.spend(attempt.effort);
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
            self.funds.reward(effort);
        }
        if share <= REDUNDANT_SHARE || occasion.is_eager {
            self.collection.tables.push(table);
            self.has_news = true;
        }
    }

    fn take_offer(&mut self, occasion: &Occasion) -> Option<OfferedBound> {
        if !std::mem::take(&mut self.has_news) {
            return None;
        }
        self.collection.drop_redundant(occasion.forecast);
        let tables = self.collection.tables.len();
        let estimator = Arc::new(self.collection.clone());
        let summary = format!("{} of parts of the state", counted(tables, "table"));
        Some(OfferedBound { estimator, summary, tables })
    }
}
