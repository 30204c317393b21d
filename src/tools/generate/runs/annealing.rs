//! One run of simulated annealing: small random changes, of which ever fewer may be for the worse.

use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use super::appraiser::{Appraisal, AppraisedDesign, Appraiser, Scrutiny};
use super::commission::Commission;
use super::find::Find;
use super::merit::{Merit, Scoring};
use super::shortlist::{Recipient, Shortlist};
use crate::base::limits::{Limit, Limits};
use crate::language::check::Design;
use crate::tools::generate::aim::WantedCosts;

/// The temperature at the first try, as a share of the best score so far. A candidate that is worse
/// by this much is taken about one time in three. A hotter run leaves a local optimum more easily,
/// but also loses more of what it has built.
const HOTTEST: f64 = 0.06;
/// The temperature at the last try, where little but improvements should be taken.
const COLDEST: f64 = 0.008;
/// A shuffle takes one try in so many, but no more than `LONGEST_SHUFFLE`. That changes each cell
/// of a usual board several times.
const TRIES_PER_SHUFFLING_TRY: u64 = 10;
const LONGEST_SHUFFLE: u64 = 500;
/// A candidate is hopeless once it has so many times the states of the level that it was made from,
/// and so many more. It would take the time of many others, and is nearly always unsolvable or
/// far too open. Levels can still grow to any size, a step at a time.
const GROWTH_OF_STATES: u64 = 4;
const FURTHER_STATES: u64 = 5000;
/// An unsolvable level shows little of the states that a solvable one will have.
const FURTHER_STATES_IF_UNSOLVABLE: u64 = 100_000;

/// Improves the author's level, and gives `keep` each that is the best so far.
pub fn best_level(
    commission: &Commission,
    mut keep: impl FnMut(&Find, &Limits) -> Result<bool, Limit>,
) -> Result<(), Limit> {
    let mut run = AnnealingRun::new(commission, commission.aim.cost, 0, 1);
    run.advance(u64::MAX, &mut keep)
}

/// A run, which can be paused and taken up again on another thread.
pub struct AnnealingRun<'g> {
    commission: &'g Commission<'g>,
    limits: Limits,
    rng: Rng,
    appraiser: Appraiser<'g>,
    scoring: Scoring,
    shortlist: Shortlist<'g>,
    current: Design,
    /// It is `None` until some design has made a level that could be searched.
    current_merit: Option<Merit>,
    /// The number of the next try. Try 0 is the author's own level.
    attempt: u64,
    stage: RunStage,
    is_over: bool,
}

/// What a run looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RunStage {
    /// Any level that meets the demands is as good as another. A run that climbed first would build
    /// a long level of the wrong kind, and could not get from there to one of the right kind.
    /// This lasts until it has such a level, and at least until this try.
    Wandering {
        until: u64,
    },
    Climbing,
}

impl<'g> AnnealingRun<'g> {
    /// Runs with different numbers make different changes. So many `runs` are under way at once.
    pub fn new(
        commission: &'g Commission<'g>,
        cost: Option<WantedCosts>,
        number: u64,
        runs: usize,
    ) -> Self {
        Self {
            commission,
            limits: commission.repeatable_limits(),
            rng: commission.stream(number),
            appraiser: Appraiser::new(commission, runs),
            scoring: Scoring::new(cost, commission.aim.measure),
            shortlist: Shortlist::new(commission),
            current: commission.workshop.first(),
            current_merit: None,
            attempt: 0,
            stage: RunStage::Wandering { until: 0 },
            is_over: false,
        }
    }

    /// Forgets the best level, and spends the next tries on getting far from the current one.
    pub fn shuffle(&mut self) {
        let tries = self.commission.aim.tries;
        let until = self.attempt + LONGEST_SHUFFLE.min(tries / TRIES_PER_SHUFFLING_TRY);
        self.stage = RunStage::Wandering { until };
        self.shortlist = Shortlist::new(self.commission);
        self.is_over = self.attempt > tries;
    }

    /// Whether it has met its aim, or made all its tries.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn best(&self) -> Option<&Find> {
        self.shortlist.best()
    }

    /// Makes up to so many more tries.
    pub fn advance(&mut self, tries: u64, keep: &mut Recipient) -> Result<(), Limit> {
        for _ in 0..tries {
            if self.is_over {
                break;
            }
            self.limits.look()?;
            self.make_a_try()?;
            self.attempt += 1;

            self.shortlist.provide_a_stand_in(keep)?;
            let is_last = self.attempt > self.commission.aim.tries;
            if is_last || self.shortlist.is_due(self.attempt, &self.scoring) {
                self.shortlist
                    .offer(self.attempt, &mut self.appraiser, &self.scoring, keep)?;
            }
            let best = self.shortlist.finished_best();
            if is_last || best.is_some_and(|best| self.scoring.is_met_by(&best.figures)) {
                self.is_over = true;
                // What the appraiser has kept is large, and other runs may go on for long.
                self.appraiser.forget();
            }
        }
        Ok(())
    }

    fn make_a_try(&mut self) -> Result<(), Limit> {
        if self.attempt == 0 {
            self.try_design(self.current.clone())?;
        } else {
            self.commission.tally.tries.fetch_add(1, Relaxed);
            let design = self.commission.workshop.mutated(&self.current, &mut self.rng);
            if design != self.current {
                self.try_design(design)?;
            }
        }

        if let RunStage::Wandering { until } = self.stage
            && self.attempt >= until
            && self
                .current_merit
                .is_some_and(|merit| merit.if_acceptable().is_some())
        {
            // The level that it has come to is the first to be measured, whatever that takes.
            self.stage = RunStage::Climbing;
            self.current_merit = None;
            self.try_design(self.current.clone())?;
        }
        Ok(())
    }

    fn try_design(&mut self, design: Design) -> Result<(), Limit> {
        let Some(candidate) = self.examine(design)? else { return Ok(()) };
        if self.stage == RunStage::Climbing {
            if !self.shortlist.consider(&candidate, &self.scoring)? {
                // Going on from it would lead the run away from the levels that can be kept.
                return Ok(());
            }
            if let Some(figures) = &candidate.merit.figures {
                self.scoring.take_note_of(figures);
            }
        }
        self.current_merit = Some(candidate.merit);
        self.current = candidate.design;
        Ok(())
    }

    /// Gives a candidate if the run should go on from it. The Metropolis rule is drawn first, as the
    /// least score that will do, so that the searches can end as soon as that is out of reach.
    fn examine(&mut self, design: Design) -> Result<Option<Box<AppraisedDesign>>, Limit> {
        let allowance = -self.temperature() * self.rng.f64().ln();
        let is_wandering = self.stage != RunStage::Climbing;
        let Self { appraiser, scoring, current_merit, .. } = self;
        let score = |merit: &Merit| {
            if is_wandering { merit.bare_score() } else { scoring.score(merit) }
        };
        let least = current_merit.map_or(f64::MIN, |merit| score(&merit) - allowance);
        let has_hope = |merit: &Merit| {
            let hope =
                if is_wandering { merit.bare_score() } else { scoring.hoped_for_score(merit) };
            hope >= least
        };
        let scrutiny = Scrutiny {
            most_states: current_merit.map(|merit| most_states_after(&merit, is_wandering)),
            most_broken_conditions: current_merit
                .map_or(usize::MAX, |merit| merit.broken_conditions),
            measures: !is_wandering,
        };
        match appraiser.examine(design, scrutiny, has_hope)? {
            Appraisal::Examined(candidate) if score(&candidate.merit) >= least => {
                Ok(Some(candidate))
            }
            Appraisal::AtStateLimit => {
                self.commission.tally.skipped.fetch_add(1, Relaxed);
                Ok(None)
            }
            Appraisal::Examined(_) | Appraisal::Dropped | Appraisal::TooLarge => Ok(None),
        }
    }

    /// It falls geometrically.
    fn temperature(&self) -> f64 {
        let progress = self.attempt as f64 / self.commission.aim.tries.max(1) as f64;
        HOTTEST * (COLDEST / HOTTEST).powf(progress)
    }
}

/// The most states of a candidate that is made from a level of this merit.
fn most_states_after(merit: &Merit, is_wandering: bool) -> u64 {
    if merit.figures.is_none() {
        merit.states * GROWTH_OF_STATES + FURTHER_STATES_IF_UNSOLVABLE
    } else if is_wandering && merit.if_acceptable().is_some() {
        // A shuffle strews things, each of which may double the states, and gains nothing by that.
        merit.states.max(FURTHER_STATES)
    } else {
        merit.states * GROWTH_OF_STATES + FURTHER_STATES
    }
}
