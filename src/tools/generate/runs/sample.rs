//! Random levels that meet the demands, as they come: neither improved nor tidied.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::HashSet;

use super::appraiser::{Appraiser, Scrutiny, Verdict};
use super::find::{Find, Tidiness};
use super::generator::{Generator, Keep};
use super::merit::Merit;
use crate::base::limits::{Limit, Limits, share_out};
use crate::language::check::Design;

/// Each thread has an appraiser. They share their memory as if there were so many.
const USUAL_THREADS: usize = 16;

/// What one random design came to.
enum Drawn {
    Level(Box<Find>),
    Blank,
    AtStateLimit,
}

/// Takes the draws in their order, however many threads make them.
struct Collector<'c> {
    generator: &'c Generator<'c>,
    keep: &'c Keep<'c>,
    limits: &'c Limits,
    wanted: usize,
    kept: HashSet<Design>,
    /// The draws since a level was last kept.
    misses: u64,
}

/// Gives `keep` so many different levels. It gives up once the aim's tries have brought no new one.
pub fn sample_levels(generator: &Generator, count: usize, keep: &Keep) -> Result<(), Limit> {
    let limits = &generator.repeatable_limits();
    let kept = HashSet::default();
    let mut collector = Collector { generator, keep, limits, wanted: count, kept, misses: 0 };
    let mut ending = None;
    let has_ended = AtomicBool::new(false);
    let drawing = share_out(
        limits.thread_pool.as_deref(),
        (0..).take_while(|_| !has_ended.load(Relaxed)),
        |queue| {
            let mut appraiser = Appraiser::new(generator, USUAL_THREADS);
            queue.work_through(|number| draw(number, generator, &mut appraiser, limits));
        },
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

fn draw(
    number: u64,
    generator: &Generator,
    appraiser: &mut Appraiser,
    limits: &Limits,
) -> Result<Drawn, Limit> {
    limits.look()?;
    // Whether a search with a bound keeps within a limit may depend on the way in which it is run,
    // and that on the earlier draws of this thread.
    if limits.states.is_some() {
        appraiser.forget();
    }
    let design = generator.workshop.sampled(&mut generator.stream(number));
    let is_wanted_cost = |cost| match generator.aim.cost {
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
        Verdict::Examined(candidate) => candidate,
        Verdict::Dropped | Verdict::TooLarge => return Ok(Drawn::Blank),
        Verdict::AtStateLimit => return Ok(Drawn::AtStateLimit),
    };
    let found = match generator.admits(&candidate.level, limits) {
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

impl Collector<'_> {
    fn take(&mut self, drawn: Drawn) -> Result<(), Limit> {
        let tally = self.generator.tally;
        tally.tries.fetch_add(1, Relaxed);
        self.misses += 1;
        match drawn {
            Drawn::Level(find) if !self.kept.contains(&find.design) => {
                let reception = (self.keep)(self.kept.len(), &find, self.limits);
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
        self.kept.len() == self.wanted || self.misses >= self.generator.aim.tries
    }
}
