//! Improves a level by simulated annealing. The one search judges every candidate.
//!
//! A [`Workshop`] makes a candidate, a [`Design`], by mutating the current one. The [`Aim`] solves
//! it and gives it a score. `source` writes the best as text.
//!
//! A seed gives one level, so a change in the order of random draws changes what users get.

mod aim;
mod source;
mod variety;
mod workshop;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;

pub use aim::{Accepted, Aim, solved_alike};
pub use source::{
    ChangedLine, LevelWriter, LineChanger, NewLevel, formatted, free_name, keep_lone_level,
    says_it_needs, start_picture,
};
pub use variety::{BoardSize, Variety};
pub use workshop::{Thing, Workshop};

pub use crate::language::check::Design;

use crate::base::limits::{Limit, Limits};
use crate::language::model::Level;
use aim::{Evaluation, Merit};

/// How many candidates are tried unless the user says otherwise. More find better levels, and take
/// longer in proportion.
pub const USUAL_TRIES: u64 = 20_000;

/// The temperature at the first try, as a share of the best score so far. A candidate that is worse
/// by this much is taken about one time in three. A hotter run leaves a local optimum more easily,
/// but also loses more of what it has built.
const HOTTEST: f64 = 0.06;
/// The temperature at the last try, where little but improvements should be taken.
const COLDEST: f64 = 0.008;

/// How far the work has got, for another thread to show.
#[derive(Default)]
pub struct Tally {
    pub tries: AtomicU64,
    /// How many candidates had more states than the state limit allows.
    pub skipped: AtomicU64,
    pub best_cost: AtomicU64,
}

/// A level that is better than all that have been kept so far.
#[derive(Clone, Copy)]
pub struct Proposal<'a> {
    pub design: &'a Design,
    /// It has the `expect` lines of the original, which it need not meet.
    pub level: &'a Level,
    pub found: &'a Accepted,
}

/// What became of a [`Proposal`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reception {
    /// Only a better level is of interest from now on.
    Noted,
    /// It fails an `expect` line that the new level cannot leave out.
    Declined,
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
    mut keep: impl FnMut(Proposal, &Limits) -> Result<Reception, Limit>,
) -> Result<(), Limit> {
    let limits = &Limits { is_repeatable: true, ..limits.clone() };
    let mut rng = Rng::with_seed(aim.seed);
    let mut best: Option<Accepted> = None;
    let mut current = workshop.first();
    let mut current_merit = Merit::Unsolvable { states: 0 };
    // This is the size of the best score so far, in which temperatures and penalties are measured.
    let mut scale = 1.0;
    for attempt in 0..=aim.tries {
        tally.tries.store(attempt, Relaxed);
        limits.look()?;
        // The first candidate is the author's own level.
        let candidate =
            if attempt == 0 { current.clone() } else { workshop.mutated(&current, &mut rng) };
        if attempt > 0 && candidate == current {
            continue;
        }
        let Some(level) = workshop.build(&candidate) else { continue };
        let evaluation = tally.skip_if_too_large(aim.evaluate(&level, limits))?;
        let Some(Evaluation { merit, accepted }) = evaluation.flatten() else { continue };

        if let Some(found) = accepted
            && best.as_ref().is_none_or(|best| aim.rank(&found) > aim.rank(best))
        {
            let proposal = Proposal { design: &candidate, level: &level, found: &found };
            let Some(reception) = tally.skip_if_too_large(keep(proposal, limits))? else {
                continue;
            };
            if reception == Reception::Declined {
                // Going on from it would lead the run away from the levels that can be kept.
                continue;
            }
            tally.best_cost.store(found.solution.cost, Relaxed);
            if aim.is_met_by(&found) {
                break;
            }
            best = Some(found);
        }

        scale = f64::max(scale, aim.size(merit));
        // The temperature falls geometrically, and the Metropolis rule decides whether to go on
        // from the candidate.
        let progress = attempt as f64 / aim.tries.max(1) as f64;
        let temperature = scale * HOTTEST * (COLDEST / HOTTEST).powf(progress);
        let gain = aim.score(merit, scale) - aim.score(current_merit, scale);
        if gain >= 0.0 || rng.f64() < (gain / temperature).exp() {
            current = candidate;
            current_merit = merit;
        }
    }
    limits.look()
}

impl Tally {
    /// Counts work that met the state limit, and gives `None` for it.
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
