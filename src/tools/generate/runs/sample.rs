//! Random levels that meet the demands, as they come: neither improved nor tidied.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::HashSet;

use super::appraiser::{Appraisal, Appraiser, Scrutiny};
use super::commission::Commission;
use super::find::{Find, Keep, Tidiness};
use super::merit::Merit;
use crate::base::limits::{Limit, Limits, share_out};
use crate::language::check::Design;

/// The state limit unless the user sets one. A random board may have any number of states, and one
/// such draw must not hold up all the others.
const USUAL_STATE_LIMIT: u64 = 1_000_000;

/// What one random design came to.
enum Drawn {
    Level(Box<Find>),
    Blank,
    AtStateLimit,
}

/// Takes the draws in their order, however many threads make them.
struct SampleCollector<'c> {
    commission: &'c Commission<'c>,
    keep: &'c Keep<'c>,
    wanted: usize,
    kept: HashSet<Design>,
    /// The draws since a level was last kept.
    misses: u64,
}

/// Gives `keep` so many different levels. It gives up once the aim's tries have brought no new one.
pub fn sample_levels(commission: &Commission, count: usize, keep: &Keep) -> Result<(), Limit> {
    let states = commission.limits.states.or(Some(USUAL_STATE_LIMIT));
    let limits = &Limits { states, ..commission.repeatable_limits() };
    let commission = &Commission { limits, ..*commission };
    let kept = HashSet::default();
    let mut collector = SampleCollector { commission, keep, wanted: count, kept, misses: 0 };
    let mut ending = None;
    let has_ended = AtomicBool::new(false);
    let drawing = share_out(
        limits.thread_pool.as_deref(),
        (0..).take_while(|_| !has_ended.load(Relaxed)),
        |queue| queue.work_through(|number| draw(number, commission)),
        |drawn| {
            // Other threads may have made a few draws too many.
            if ending.is_none() {
                let outcome = collector.take(drawn);
                ending = (outcome.is_err() || collector.is_done()).then_some(outcome);
                has_ended.store(ending.is_some(), Relaxed);
            }
        },
    );
    ending.unwrap_or(drawing)
}

fn draw(number: u64, commission: &Commission) -> Result<Drawn, Limit> {
    let limits = commission.limits;
    limits.look()?;
    // Whether a search keeps within the limit must not depend on the earlier draws of this thread.
    let mut appraiser = Appraiser::without_memory(commission);
    let design = commission.workshop.sampled(&mut commission.stream(number));
    let is_wanted_cost = |cost| match commission.aim.cost {
        Some(range) => range.distance(cost) == 0,
        None => cost > 0,
    };
    let will_do = |merit: &Merit| {
        merit
            .if_acceptable()
            .is_some_and(|figures| is_wanted_cost(figures.cost))
    };
    let scrutiny = Scrutiny { most_states: None, most_broken_conditions: 0, measures: false };
    let candidate = match appraiser.examine(design, scrutiny, will_do)? {
        Appraisal::Examined(candidate) => candidate,
        Appraisal::Dropped | Appraisal::TooLarge => return Ok(Drawn::Blank),
        Appraisal::AtStateLimit => return Ok(Drawn::AtStateLimit),
    };
    let found = match commission.admits(&candidate.level, limits) {
        Ok(true) => Find::of(&candidate, Tidiness::Untouched, limits),
        refusal => refusal.map(|_| None),
    };
    match found {
        Ok(Some(find)) => Ok(Drawn::Level(Box::new(find))),
        Ok(None) => Ok(Drawn::Blank),
        Err(Limit::States) => Ok(Drawn::AtStateLimit),
        Err(limit) => Err(limit),
    }
}

impl SampleCollector<'_> {
    fn take(&mut self, drawn: Drawn) -> Result<(), Limit> {
        let tally = self.commission.tally;
        tally.tries.fetch_add(1, Relaxed);
        self.misses += 1;
        match drawn {
            Drawn::Level(find) if !self.kept.contains(&find.design) => {
                let reception = (self.keep)(self.kept.len(), &find, self.commission.limits);
                if tally.skip_if_too_large(reception)? == Some(true) {
                    self.kept.insert(find.design);
                    self.misses = 0;
                }
            }
            Drawn::AtStateLimit => _ = tally.skipped.fetch_add(1, Relaxed),
            Drawn::Level(_) | Drawn::Blank => {}
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.kept.len() == self.wanted || self.misses >= self.commission.aim.tries
    }
}
