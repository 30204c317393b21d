//! Grows a pattern by hill climbing. It adds a few features of one group, and keeps them if the
//! forecast gains more than the table has grown.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::features::{FeatureChoice, Features};
use super::table::ProjectionTable;

/// A step adds features until the table is so many times as large. With smaller steps, the tables
/// that are outgrown would cost much more than the last.
const LEAST_GROWTH: u64 = 4;
/// So many steps are tried from one group, before the pattern is taken not to need it.
const TRIES_PER_GROUP: usize = 3;
/// Some features help only together, as a seat and those who take it do. So once each group has
/// failed alone, the small ones are tried all at once, up to this growth.
const MOST_JOINT_GROWTH: u64 = 1 << 10;
/// The effort on a table with fewer entries is mostly that of projecting the task.
const FEW_ENTRIES: u64 = 4096;
/// A step that has run out of effort is not tried again with less than so many times as much.
const RETRY_FACTOR: u64 = 2;
/// With more siblings than this, an estimate takes longer than the next one would save.
const MOST_SIBLINGS: usize = 7;
/// With no more features than this in a group, each pair of them is worth a sibling.
const MOST_PAIRED: usize = 4;

/// The best pattern so far, and what has been tried with it.
pub struct Climb {
    pub choice: FeatureChoice,
    /// `None` while no pattern has told anything.
    pub summit: Option<Summit>,
    /// One for each group, then one for the step that joins several, and one for the remedies.
    records: Vec<StepRecord>,
    /// The features that would mend each of some flaws in the best pattern.
    pub remedies: Vec<FeatureChoice>,
    /// What the first pattern is expected to need. `None` once it has been tried.
    seed_effort: Option<u64>,
}

/// The table of the best pattern.
pub struct Summit {
    pub table: Arc<ProjectionTable>,
    pub effort: u64,
}

#[derive(Clone, Default)]
struct StepRecord {
    /// How often it has been tried with the pattern as it is.
    tries: usize,
    /// Whether its last try failed, even with an earlier pattern.
    has_failed: bool,
    /// The feature from which its next try takes those that are not yet kept.
    next_feature: usize,
    /// What it is known to need with the pattern as it is.
    least_effort: u64,
}

/// A larger pattern that is worth a try.
pub struct ClimbStep {
    pub choice: FeatureChoice,
    pub expected_effort: u64,
    /// `None` for the first pattern.
    record: Option<usize>,
    /// The feature after the last that it adds.
    next_feature: usize,
}

impl Climb {
    /// It begins with something that the goal reads. `None` if a pattern can keep no such thing.
    pub fn new(features: &Features) -> Option<Self> {
        let groups = &features.groups;
        let mut choice = vec![BTreeSet::new(); groups.len()];
        let asked = groups.iter().position(|group| group.is_asked)?;
        choice[asked].insert(0);
        let seed_effort = Some(groups[asked].features[0].growth.saturating_mul(2));
        let records = vec![StepRecord::default(); groups.len() + 2];
        Some(Self { choice, summit: None, records, remedies: Vec::new(), seed_effort })
    }

    pub fn begin_again(&mut self, features: &Features) {
        *self =
            Self::new(features).expect("the goal reads the same slots, however they are grouped");
    }

    /// The steps that are left to try, the most promising first.
    pub fn steps(&self, features: &Features) -> Vec<ClimbStep> {
        if let Some(expected_effort) = self.seed_effort {
            let choice = self.choice.clone();
            return vec![ClimbStep { choice, expected_effort, record: None, next_feature: 0 }];
        }
        let groups = 0..features.groups.len();
        let mut steps = Vec::from_iter(self.remedy_step(features));
        steps.extend(groups.filter_map(|group| self.step_in(features, group)));
        steps.extend(self.joint_step(features));
        for step in &mut steps {
            let least_effort = step.record.map_or(0, |record| self.records[record].least_effort);
            step.expected_effort = step.expected_effort.max(least_effort);
        }
        // A table of everything would be a second search, which no limit on states would hold.
        steps.retain(|step| {
            let mut groups = features.groups.iter().zip(&step.choice);
            groups.any(|(group, chosen)| chosen.len() < group.features.len())
        });
        steps.sort_by_key(|step| {
            let record = step.record.map(|record| &self.records[record]);
            record.map(|record| record.tries + usize::from(record.has_failed))
        });
        steps
    }

    fn expected_effort(&self, growth: u64) -> u64 {
        let Some(Summit { table, effort }) = &self.summit else { return growth.saturating_mul(2) };
        let per_entry = effort.div_ceil(table.entries.max(FEW_ENTRIES));
        (table.entries * per_entry)
            .saturating_mul(growth)
            .saturating_add(*effort)
    }

    /// Adds the next few features of one group.
    fn step_in(&self, features: &Features, group: usize) -> Option<ClimbStep> {
        let record = &self.records[group];
        let all = &features.groups[group].features;
        let in_turn = (record.next_feature..all.len()).chain(0..record.next_feature);
        let mut choice = self.choice.clone();
        let mut growth: u64 = 1;
        let mut next_feature = 0;
        for feature in in_turn {
            if growth < LEAST_GROWTH && choice[group].insert(feature) {
                growth = growth.saturating_mul(all[feature].growth);
                next_feature = feature + 1;
            }
        }
        let added = choice[group].len() - self.choice[group].len();
        let left = all.len() - self.choice[group].len();
        let is_new = record.tries < TRIES_PER_GROUP && record.tries * added < left;
        let expected_effort = self.expected_effort(growth);
        is_new.then_some(ClimbStep { choice, expected_effort, record: Some(group), next_feature })
    }

    /// Adds what would mend the next flaw.
    fn remedy_step(&self, features: &Features) -> Option<ClimbStep> {
        let record = features.groups.len() + 1;
        let remedy = self.remedies.get(self.records[record].tries)?;
        let choice = self.choice.iter().zip(remedy).map(|(own, more)| own | more).collect();
        let expected_effort = self.expected_effort(features.growth(remedy));
        Some(ClimbStep { choice, expected_effort, record: Some(record), next_feature: 0 })
    }

    /// Adds all the rest of the smallest groups.
    fn joint_step(&self, features: &Features) -> Option<ClimbStep> {
        let record = features.groups.len();
        if self.records[record].tries > 0 {
            return None;
        }
        let growth_of_rest = |index: usize| {
            let group = &features.groups[index];
            let rest = (0..group.features.len()).filter(|own| !self.choice[index].contains(own));
            rest.map(|own| group.features[own].growth)
                .fold(1, u64::saturating_mul)
        };
        let mut groups: Vec<usize> = (0..record).filter(|&own| growth_of_rest(own) > 1).collect();
        groups.sort_by_cached_key(|&group| growth_of_rest(group));

        let mut choice = self.choice.clone();
        let mut growth: u64 = 1;
        for group in groups {
            let more = growth.saturating_mul(growth_of_rest(group));
            if more <= MOST_JOINT_GROWTH {
                choice[group].extend(0..features.groups[group].features.len());
                growth = more;
            }
        }
        let expected_effort = self.expected_effort(growth);
        let step = ClimbStep { choice, expected_effort, record: Some(record), next_feature: 0 };
        (growth > LEAST_GROWTH).then_some(step)
    }

    pub fn take(&mut self, step: ClimbStep, summit: Summit) {
        for record in &mut self.records {
            record.tries = 0;
            record.least_effort = 0;
        }
        if let Some(record) = step.record {
            self.records[record].has_failed = false;
        }
        self.seed_effort = None;
        self.choice = step.choice;
        self.summit = Some(summit);
    }

    /// The step has gained too little.
    pub fn refuse(&mut self, step: &ClimbStep) {
        self.seed_effort = None;
        if let Some(record) = step.record {
            let record = &mut self.records[record];
            record.tries += 1;
            record.has_failed = true;
            record.next_feature = step.next_feature;
        }
    }

    /// The step has needed more than this effort. Other features of its group may need less.
    pub fn put_off(&mut self, step: &ClimbStep, effort: u64) {
        match step.record {
            Some(record) => {
                self.records[record].least_effort = effort.saturating_mul(RETRY_FACTOR);
                self.records[record].next_feature = step.next_feature;
            }
            None => self.seed_effort = Some(effort.saturating_mul(RETRY_FACTOR)),
        }
    }

    /// Patterns like the best, but with other features of a group of which that has only some.
    /// Between them they have all of that group, if it is not too large.
    pub fn siblings(&self, features: &Features) -> Vec<FeatureChoice> {
        let size = |group: usize| features.groups[group].features.len();
        let partial =
            (0..self.choice.len()).filter(|&group| self.choice[group].len() < size(group));
        let Some(group) = partial.rev().max_by_key(|&group| self.choice[group].len()) else {
            return Vec::new();
        };
        let kept = &self.choice[group];
        if kept.is_empty() {
            return Vec::new();
        }

        let others: Vec<usize> = (0..size(group)).filter(|own| !kept.contains(own)).collect();
        let filled = |some: &[usize]| some.iter().chain(kept).take(kept.len()).copied().collect();
        let mut subsets: Vec<BTreeSet<usize>> = others.chunks(kept.len()).map(filled).collect();
        if kept.len() == 2 && size(group) <= MOST_PAIRED {
            for second in 0..size(group) {
                let pairs = (0..second).map(|first| BTreeSet::from([first, second]));
                let new: Vec<_> =
                    pairs.filter(|own| own != kept && !subsets.contains(own)).collect();
                subsets.extend(new);
            }
        }
        let sibling = |subset| {
            let mut choice = self.choice.clone();
            choice[group] = subset;
            choice
        };
        subsets.into_iter().take(MOST_SIBLINGS).map(sibling).collect()
    }
}
