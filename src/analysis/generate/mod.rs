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

use crate::limits::{Limit, Limits};
use aim::Merit;

pub const USUAL_TRIES: u64 = 20_000;

/// The temperature at the first and at the last try, as shares of the best score so far.
const HOTTEST: f64 = 0.06;
const COLDEST: f64 = 0.008;

/// How far the work has got, for another thread to show.
#[derive(Default)]
pub struct Tally {
    pub tries: AtomicU64,
    pub best_cost: AtomicU64,
}

/// Gives `keep` each level that is the best so far, since a limit may leave no time at the end.
/// Returns what ended the work early, or left the first level unjudged.
pub fn generate(
    workshop: &Workshop,
    aim: &Aim,
    (limits, tally): (&Limits, &Tally),
    mut keep: impl FnMut(&Design, &Found),
) -> Option<Limit> {
    let mut rng = Rng::with_seed(aim.seed);
    let (mut best, mut limit): (Option<Found>, _) = (None, None);
    let (mut current, mut merit, mut scale) =
        (workshop.first(), Merit::Unsolvable { states: 0 }, 1.0);
    for attempt in 0..=aim.tries {
        tally.tries.store(attempt, Relaxed);
        if let Err(reason) = limits.look() {
            return Some(reason);
        }
        let candidate =
            if attempt == 0 { current.clone() } else { workshop.changed(&current, &mut rng) };
        let is_new = attempt == 0 || candidate != current;
        let Some(level) = is_new.then(|| workshop.build(&candidate)).flatten() else { continue };
        let (judged, found) = match aim.judge(&level, limits) {
            Ok(Some(verdict)) => verdict,
            Ok(None) => continue,
            Err(stopped) => {
                limit = limit.or(best.is_none().then_some(stopped));
                continue;
            }
        };
        if let Some(found) =
            found.filter(|new| best.as_ref().is_none_or(|old| aim.rank(new) > aim.rank(old)))
        {
            tally.best_cost.store(found.solution.cost, Relaxed);
            let is_perfect = aim.is_met_by(&found);
            keep(&candidate, best.insert(found));
            limit = None;
            if is_perfect {
                break;
            }
        }
        scale = f64::max(scale, aim.size(judged));
        let temperature =
            scale * HOTTEST * (COLDEST / HOTTEST).powf(attempt as f64 / aim.tries.max(1) as f64);
        let gain = aim.score(judged, scale) - aim.score(merit, scale);
        if gain >= 0.0 || rng.f64() < (gain / temperature).exp() {
            (current, merit) = (candidate, judged);
        }
    }
    limits.look().err().or(limit)
}
