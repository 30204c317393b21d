//! Improves a level by simulated annealing. The one search judges every candidate.

mod aim;
mod design;
mod pieces;
mod source;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;

pub use aim::{Aim, Found, solved_alike};
pub use design::{Design, Variety, Workshop};
pub use source::{formatted, free_name, keep_lone_level, write_level, write_source};

use crate::base::limits::{Limit, Limits};
use aim::{Judged, Merit};

pub const USUAL_TRIES: u64 = 20_000;

/// The temperature at the first and at the last try, as shares of the best score so far.
const HOTTEST: f64 = 0.06;
const COLDEST: f64 = 0.008;

/// How far the work has got, for another thread to show.
#[derive(Default)]
pub struct Tally {
    pub tries: AtomicU64,
    /// The candidates that had more states than the state limit allows.
    pub skipped: AtomicU64,
    pub best_cost: AtomicU64,
}

/// Gives `keep` each level that is the best so far, since a limit may leave no time at the end.
/// `keep` also gets the limits for any search of its own, and says if it met one.
///
/// One seed gives one sequence of candidates on every machine. A candidate that meets the state
/// limit does so everywhere, and is skipped and counted. Any other limit ends the run, since to go
/// on without that candidate would make the result depend on the machine.
pub fn generate(
    workshop: &Workshop,
    aim: &Aim,
    limits: &Limits,
    tally: &Tally,
    mut keep: impl FnMut(&Design, &Found, &Limits) -> Result<(), Limit>,
) -> Result<(), Limit> {
    let limits = &Limits { is_repeatable: true, ..limits.clone() };
    let mut rng = Rng::with_seed(aim.seed);
    let mut best: Option<Found> = None;
    let mut current = workshop.first();
    let mut current_merit = Merit::Unsolvable { states: 0 };
    let mut scale = 1.0;
    for attempt in 0..=aim.tries {
        tally.tries.store(attempt, Relaxed);
        limits.look()?;
        let candidate =
            if attempt == 0 { current.clone() } else { workshop.changed(&current, &mut rng) };
        let is_new = attempt == 0 || candidate != current;
        let Some(level) = is_new.then(|| workshop.build(&candidate)).flatten() else { continue };
        let judged = tally.skip_if_too_large(aim.judge(&level, limits))?;
        let Some(Judged { merit, found }) = judged.flatten() else { continue };

        if let Some(found) = found
            && best.as_ref().is_none_or(|best| aim.rank(&found) > aim.rank(best))
        {
            if tally.skip_if_too_large(keep(&candidate, &found, limits))?.is_none() {
                continue;
            }
            tally.best_cost.store(found.solution.cost, Relaxed);
            if aim.is_met_by(&found) {
                break;
            }
            best = Some(found);
        }

        scale = f64::max(scale, aim.size(merit));
        let temperature =
            scale * HOTTEST * (COLDEST / HOTTEST).powf(attempt as f64 / aim.tries.max(1) as f64);
        let gain = aim.score(merit, scale) - aim.score(current_merit, scale);
        if gain >= 0.0 || rng.f64() < (gain / temperature).exp() {
            current = candidate;
            current_merit = merit;
        }
    }
    limits.look()
}

impl Tally {
    /// `None` for work that met the state limit, which is counted.
    fn skip_if_too_large<T>(&self, work: Result<T, Limit>) -> Result<Option<T>, Limit> {
        match work {
            Err(Limit::States) => {
                self.skipped.fetch_add(1, Relaxed);
                Ok(None)
            }
            other => other.map(Some),
        }
    }
}
