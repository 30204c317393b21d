//! Decides which tables to build, and when: the largest that cost no more than the search has so
//! far. They are kept only if they would have saved much of it.
//!
//! Work is counted in the states of a blind search.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::bound::{Bound, Sum};
use super::groups::{Group, groups};
use super::judge::Judge;
use super::survey::{Lack, Survey};
use super::tables::{Charge, Pattern, Table, binomial, work_to_fill};
use super::tokens::MOST_TOKENS;
use crate::base::limits::Limit;
use crate::compile;
use crate::compile::task::{Layout, Task};
use crate::language::eval::World;
use crate::search::Estimator;
use crate::search::algorithm::Meter;

/// What a unit of work pays for: so many steps of grounding, or entries of a table.
const STEPS_A_STATE: u64 = 128;
const ENTRIES_A_STATE: u64 = 8;
const MOST_ENTRIES: u64 = 1 << 26;
/// The most subsets of a crowd that are looked up for one state.
const MOST_LOOKUPS: u64 = 500;
/// After a failure, so many times the work must be done before the next attempt.
const SETBACK: u64 = 8;
/// In how many ways the followers are shared out in groups of one size.
const PARTITIONS: usize = 3;
/// The most of its states that the search may still have to see, for new tables to be kept; for it
/// to begin again under a better bound; and under a first one, which makes each state slower.
const SHARE_TO_KEEP: f64 = 0.9;
const SHARE_TO_REPLACE: f64 = 0.8;
const SHARE_TO_BEGIN: f64 = 0.5;

pub struct Ladder<'l> {
    world: &'l World<'l>,
    layout: &'l Layout,
    /// Each rung is taken in turn, whatever it costs or gains.
    is_eager: bool,
    stage: Stage,
    families: [Family; 2],
    /// So far, and the states of that.
    work: u64,
    states: u64,
    /// What the search runs under.
    bound: Option<Arc<Bound>>,
    /// Of all tables that have been built, kept or not.
    pub entries: u64,
}

/// How the search has been getting on.
pub struct Progress<'p> {
    /// Packed states: the start, and then some that were reached lately.
    pub samples: &'p [u64],
    /// By how much the cost rose while the states doubled.
    pub cost_to_double: u64,
    /// The memory that it holds.
    pub bytes: u64,
}

enum Stage {
    Untried,
    /// Grounding is tried again after this much work.
    Waiting(Box<Task>, u64),
    Surveyed(Arc<Survey>),
    Hopeless,
}

/// Tables of ever more tokens that charge in one way.
struct Family {
    charge: Charge,
    /// The size of its latest groups, and all those of that size.
    size: usize,
    groups: Vec<Vec<Group>>,
    /// Its tables may cost this part of the work so far.
    thrift: u64,
}

/// Tables that may be built next.
struct Plan {
    size: usize,
    groups: Vec<Group>,
    patterns: Vec<Pattern>,
}

impl<'l> Ladder<'l> {
    pub fn new(world: &'l World<'l>, layout: &'l Layout, is_eager: bool) -> Self {
        let family = |charge| Family { charge, size: 0, groups: Vec::new(), thrift: 1 };
        let stage = Stage::Untried;
        let families = [Charge::Own, Charge::Every].map(family);
        Self {
            world,
            layout,
            is_eager,
            stage,
            families,
            work: 0,
            states: 0,
            bound: None,
            entries: 0,
        }
    }

    /// After how many states it is worth climbing again.
    pub fn next_pause(&self, states: u64) -> u64 {
        if let Stage::Hopeless = self.stage { u64::MAX } else { states + states / 4 + 1 }
    }

    /// A bound that is so much better than the last that the search should begin again.
    pub fn climb(
        &mut self,
        progress: &Progress,
        meter: &mut Meter,
    ) -> Result<Option<Arc<Bound>>, Limit> {
        let effort = self.bound.as_ref().map_or(0, |bound| 2 * bound.effort());
        self.work +=
            (meter.states - std::mem::replace(&mut self.states, meter.states)) * (1 + effort);
        self.work = if self.is_eager { 1 << 17 } else { self.work };
        meter.aside(progress.bytes, |meter| {
            let Some(survey) = self.survey(progress.samples, meter)? else { return Ok(None) };
            let bound = self.improve(survey, progress, meter)?.map(Arc::new);
            self.bound = bound.clone().or(self.bound.take());
            Ok(bound)
        })
    }

    fn survey(&mut self, samples: &[u64], meter: &mut Meter) -> Result<Option<Arc<Survey>>, Limit> {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Hopeless) {
            Stage::Untried => match compile::outline(self.world, self.layout) {
                Some(task) => self.try_survey(task.into(), samples, meter)?,
                None => Stage::Hopeless,
            },
            Stage::Waiting(task, due) if self.work >= due => {
                self.try_survey(task, samples, meter)?
            }
            unchanged => unchanged,
        };
        Ok(if let Stage::Surveyed(survey) = &self.stage { Some(survey.clone()) } else { None })
    }

    fn try_survey(
        &self,
        task: Box<Task>,
        samples: &[u64],
        meter: &mut Meter,
    ) -> Result<Stage, Limit> {
        match Survey::new((self.world, &task), samples, self.work * STEPS_A_STATE, meter) {
            Ok(survey) => Ok(Stage::Surveyed(survey.into())),
            Err(Lack::Steps) => Ok(Stage::Waiting(task, self.work * SETBACK / 2)),
            Err(Lack::Nothing) => Ok(Stage::Hopeless),
            Err(Lack::Stopped(limit)) => Err(limit),
        }
    }

    fn improve(
        &mut self,
        survey: Arc<Survey>,
        progress: &Progress,
        meter: &mut Meter,
    ) -> Result<Option<Bound>, Limit> {
        let sums = self.bound.as_ref().map_or(Vec::new(), |bound| bound.sums.clone());
        let mut best = Bound::new(survey.clone(), self.layout.words, sums);
        let judge = Judge::new(progress.samples, self.layout.words, progress.cost_to_double);
        let before = judge.estimates(self.bound.as_deref());
        let in_use = self.bound.as_ref().map_or(0, |bound| bound.bytes());
        let mut so_far = before.clone();
        for family in 0..self.families.len() {
            let room = (meter.limits.most_bytes() / 3).saturating_sub(best.bytes());
            let Some(plan) = self.plan(&self.families[family], &survey, room) else { continue };
            let sums =
                self.build(family, plan, (&survey, best.bytes().saturating_sub(in_use)), meter)?;
            let better = best.with([&best.sums[..], &sums].concat());
            let estimates = judge.estimates(Some(&better));
            if judge.share_left(&so_far, &estimates) <= SHARE_TO_KEEP || self.is_eager {
                best = better;
                so_far = estimates;
            } else {
                self.families[family].thrift *= SETBACK;
            }
        }
        let most = if self.bound.is_some() { SHARE_TO_REPLACE } else { SHARE_TO_BEGIN };
        let is_worth_it = judge.share_left(&before, &so_far) <= most;
        let is_new = self.bound.as_ref().map_or(0, |bound| bound.sums.len()) < best.sums.len();
        Ok((is_new && (is_worth_it || self.is_eager)).then(|| judge.without_the_idle(best)))
    }

    /// The best that a family can afford of what it has not tried, in `room` bytes.
    fn plan(&self, family: &Family, survey: &Survey, room: u64) -> Option<Plan> {
        let sketch = &survey.sketch;
        let allowance = self.work * ENTRIES_A_STATE / family.thrift;
        let tokens =
            |kinds: &[usize]| kinds.iter().map(|&kind| sketch.kinds[kind].count).sum::<usize>();
        let most = tokens(&sketch.followers)
            .max(1)
            .min(MOST_TOKENS.saturating_sub(tokens(&sketch.drivers)));
        let most = if self.is_eager { most.min(family.size + 1) } else { most };
        let plan = |size: usize| {
            let is_own = family.charge == Charge::Own;
            let is_again = size == family.size;
            if is_again && family.groups.len() >= PARTITIONS {
                return None;
            }
            let earlier = if is_again { family.groups.concat() } else { Vec::new() };
            let sizes = (size, if is_own { 1 } else { size });
            let mut groups = groups(sketch, &self.layout.padded, sizes, &earlier);
            // With no followers, the drivers alone are a pattern.
            groups.extend((groups.is_empty() && !is_own).then(Group::new));
            let patterns: Vec<_> = groups
                .iter()
                .map(|group| Pattern::new(sketch, group, &survey.live))
                .collect();
            let entries = patterns
                .iter()
                .map(|pattern| pattern.len)
                .fold(0, u64::saturating_add);
            let lookups = groups
                .iter()
                .flatten()
                .map(|&(kind, known)| binomial(sketch.kinds[kind].count, known));
            let is_new = !groups.is_empty() && !family.groups.contains(&groups);
            let fits = entries <= allowance.min(MOST_ENTRIES).min(room / 2)
                && lookups.max() <= Some(MOST_LOOKUPS);
            let work = || {
                let each = patterns.iter().map(|pattern| work_to_fill(sketch, pattern));
                each.fold(0, u64::saturating_add)
            };
            (is_new && fits && work() <= allowance).then_some(Plan { size, groups, patterns })
        };
        (family.size.max(1)..=most).rev().find_map(plan)
    }

    /// `held` is the memory of other new tables.
    fn build(
        &mut self,
        family: usize,
        Plan { size, groups, patterns }: Plan,
        (survey, mut held): (&Survey, u64),
        meter: &mut Meter,
    ) -> Result<Vec<Sum>, Limit> {
        let family = &mut self.families[family];
        let mut tables = Vec::new();
        if std::mem::replace(&mut family.size, size) != size {
            family.groups.clear();
        }
        family.groups.push(groups);
        for pattern in patterns {
            self.entries += pattern.len;
            meter.limits.watch.entries.store(self.entries, Relaxed);
            let table = meter
                .aside(held, |meter| Table::fill(&survey.sketch, pattern, family.charge, meter))?;
            held += table.bytes();
            tables.push(table);
        }
        Ok(match family.charge {
            Charge::Own => vec![tables.into()],
            Charge::Every => tables.into_iter().map(|table| Sum::from([table])).collect(),
        })
    }
}
