//! Improves a level by simulated annealing. The one search judges every candidate.

mod design;
mod source;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;

pub use design::{Design, Variety, Workshop};
pub use source::write_source;

use crate::eval::World;
use crate::limits::{Limit, Limits};
use crate::model::Level;
use crate::solve::{Outcome, Request, Solution, explore, solve};

/// The temperature at the first and at the last try, as shares of the best cost so far.
const HOTTEST: f64 = 0.06;
const COLDEST: f64 = 0.008;
/// What a doubling of the best solutions, and a level of nothing but traps, take from the score,
/// in the same shares.
const AMBIGUITY_PENALTY: f64 = 0.04;
const TRAP_PENALTY: f64 = 1.0;

/// What kind of level is wanted, and how long to look for it.
pub struct Aim {
    /// `None` for as high as can be.
    pub cost: Option<u64>,
    pub forbids_traps: bool,
    pub seed: u64,
    pub tries: u64,
}

/// How far the work has got, for another thread to show.
#[derive(Default)]
pub struct Tally {
    pub tries: AtomicU64,
    pub best_cost: AtomicU64,
}

/// How good a candidate is.
#[derive(Clone, Copy)]
enum Merit {
    /// The more states, the nearer to being solvable.
    Unsolvable {
        states: u64,
    },
    Solvable {
        cost: u64,
        doublings: f64,
        trap_share: f64,
    },
}

/// Gives `keep` each level that is the best so far, since a limit may leave no time at the end.
/// Returns what ended the work early, or left the first level unjudged.
pub fn generate(
    workshop: &Workshop,
    aim: &Aim,
    (limits, tally): (&Limits, &Tally),
    mut keep: impl FnMut(&(Design, Solution)),
) -> Option<Limit> {
    let mut rng = Rng::with_seed(aim.seed);
    let (mut best, mut limit): (Option<(Design, Solution)>, _) = (None, None);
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
        let (judged, solution) = match judge(&level, aim, limits) {
            Ok(Some(verdict)) => verdict,
            Ok(None) => continue,
            Err(stopped) => {
                limit = limit.or(best.is_none().then_some(stopped));
                continue;
            }
        };
        if let Some(solution) = solution
            .filter(|new| best.as_ref().is_none_or(|(_, old)| aim.rank(new) > aim.rank(old)))
        {
            tally.best_cost.store(solution.cost, Relaxed);
            let is_perfect = solution.count == 1u8.into() && aim.cost == Some(solution.cost);
            keep(best.insert((candidate.clone(), solution)));
            limit = None;
            if is_perfect {
                break;
            }
        }
        if let Merit::Solvable { cost, .. } = judged {
            scale = f64::max(scale, cost.min(aim.cost.unwrap_or(u64::MAX)) as f64);
        }
        let temperature =
            scale * HOTTEST * (COLDEST / HOTTEST).powf(attempt as f64 / aim.tries.max(1) as f64);
        let gain = aim.score(judged, scale) - aim.score(merit, scale);
        if gain >= 0.0 || rng.f64() < (gain / temperature).exp() {
            (current, merit) = (candidate, judged);
        }
    }
    limits.look().err().or(limit)
}

/// The merit, and the solution if the level would do. `None` if its rules have an error.
fn judge(
    level: &Level,
    aim: &Aim,
    limits: &Limits,
) -> Result<Option<(Merit, Option<Solution>)>, Limit> {
    let world = World::new(level);
    let answer = solve(&world, Request { count: true, ..Request::COST }, limits);
    let solution = match answer.outcome {
        Outcome::Solved(solution) => solution,
        Outcome::Unsolvable(_) => {
            return Ok(Some((Merit::Unsolvable { states: answer.stats.states }, None)));
        }
        Outcome::Stopped(stopped) => return Err(stopped.limit),
        Outcome::Error(_) => return Ok(None),
    };
    let explored = aim
        .forbids_traps
        .then(|| explore(&world, limits))
        .transpose()
        .map_err(|stopped| stopped.limit)?;
    let trap_share = explored.flatten().map_or(0.0, |explored| {
        explored.graph.count_traps() as f64 / explored.graph.count_states() as f64
    });
    let doublings = u32::try_from(&solution.count)
        .map_or(solution.count.bits() as f64, |count| f64::from(count).log2());
    let merit = Merit::Solvable { cost: solution.cost, doublings, trap_share };
    Ok(Some((merit, (trap_share == 0.0).then_some(solution))))
}

impl Aim {
    fn shortfall(&self, cost: u64) -> u64 {
        cost.abs_diff(self.cost.unwrap_or(u64::MAX))
    }

    /// A unique solution comes before a better cost.
    fn rank(&self, solution: &Solution) -> impl Ord {
        (
            solution.count == 1u8.into() && solution.cost > 0,
            u64::MAX - self.shortfall(solution.cost),
        )
    }

    fn score(&self, merit: Merit, scale: f64) -> f64 {
        match merit {
            Merit::Unsolvable { states } => states as f64 - 1e15,
            Merit::Solvable { cost, doublings, trap_share } => {
                let length = self.cost.map_or(cost as f64, |_| -(self.shortfall(cost) as f64));
                length - scale * (AMBIGUITY_PENALTY * doublings + TRAP_PENALTY * trap_share.sqrt())
            }
        }
    }
}
