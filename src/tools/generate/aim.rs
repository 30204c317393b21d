//! What kind of level is wanted, and how near a candidate comes.

use foldhash::HashSet;

use crate::base::limits::{Limit, Limits};
use crate::language::eval::World;
use crate::language::model::{Level, Place, Route, State};
use crate::solve::{Outcome, Request, Solution, explore, solve};
use crate::tools::analysis::decisions;

/// What these take from a score, as shares of the best so far: a doubling of the best solutions, a
/// level of nothing but traps, and a move that should be needed but is of no use at all.
const AMBIGUITY_PENALTY: f64 = 0.04;
const TRAP_PENALTY: f64 = 1.0;
const NEEDLESS_PENALTY: f64 = 1.0;

pub struct Aim {
    /// `None` for as high as can be.
    pub cost: Option<u64>,
    pub prefers_decisions: bool,
    pub forbids_traps: bool,
    /// The moves without which it must be unsolvable, by their places among the rules.
    pub needs: Vec<usize>,
    pub seed: u64,
    pub tries: u64,
}

/// A level that would do.
pub struct Found {
    pub solution: Solution,
    /// On how many different cells its solution has a decision, if that is the aim.
    pub decisions: Option<usize>,
}

/// How good a candidate is.
#[derive(Clone, Copy)]
pub enum Merit {
    /// The more states, the nearer to being solvable.
    Unsolvable { states: u64 },
    /// `penalty` is a share of the best score so far.
    Solvable { cost: u64, decisions: Option<usize>, penalty: f64 },
}

/// What the searches of one candidate have shown.
pub(super) struct Judged {
    pub merit: Merit,
    /// `None` if it would not do.
    pub found: Option<Found>,
}

impl Aim {
    /// `None` if its rules have an error.
    pub(super) fn judge(&self, level: &Level, limits: &Limits) -> Result<Option<Judged>, Limit> {
        let world = World::new(level);
        let answer = solve(
            &world,
            Request { count: true, route: self.prefers_decisions, ..Request::COST },
            limits,
        );
        let solution = match answer.outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable(_) => {
                let merit = Merit::Unsolvable { states: answer.stats.states };
                return Ok(Some(Judged { merit, found: None }));
            }
            Outcome::Stopped(stopped) => return Err(stopped.limit),
            Outcome::Error(_) => return Ok(None),
        };
        let explored = self.forbids_traps.then(|| explore(&world, limits)).transpose();
        let trap_share = explored
            .map_err(|stopped| stopped.limit)?
            .flatten()
            .map_or(0.0, |explored| {
                explored.graph.count_traps() as f64 / explored.graph.count_states() as f64
            });
        let mut needless = 0.0;
        for &rule in &self.needs {
            // A level that is dearer without the move is on the way to needing it.
            needless += match solve(&World::new(&level.without_move(rule)), Request::COST, limits)
                .outcome
            {
                Outcome::Unsolvable(_) => 0.0,
                Outcome::Solved(without) if without.cost > solution.cost => 0.5,
                Outcome::Solved(_) | Outcome::Error(_) => 1.0,
                Outcome::Stopped(stopped) => return Err(stopped.limit),
            };
        }
        let doublings = u32::try_from(&solution.count)
            .map_or(solution.count.bits() as f64, |count| f64::from(count).log2());
        let penalty = AMBIGUITY_PENALTY * doublings
            + TRAP_PENALTY * trap_share.sqrt()
            + NEEDLESS_PENALTY * needless;
        let decisions = self
            .prefers_decisions
            .then(|| places_of_decision(&world, &solution.route));
        let merit = Merit::Solvable { cost: solution.cost, decisions, penalty };
        let found = (trap_share == 0.0 && needless == 0.0).then_some(Found { solution, decisions });
        Ok(Some(Judged { merit, found }))
    }

    fn shortfall(&self, cost: u64) -> u64 {
        cost.abs_diff(self.cost.unwrap_or(u64::MAX))
    }

    /// A unique solution comes first; then the cost that was asked for; then decisions, or else cost.
    pub(super) fn rank(&self, Found { solution, decisions }: &Found) -> impl Ord + use<> {
        let is_for_cost = self.cost.is_some() || decisions.is_none();
        let nearness = is_for_cost.then(|| u64::MAX - self.shortfall(solution.cost));
        let brevity =
            decisions.map(|decisions| (decisions, usize::MAX - solution.route.steps.len()));
        (solution.count == 1u8.into() && solution.cost > 0, nearness, brevity)
    }

    /// Whether no level could be better.
    pub(super) fn is_met_by(&self, Found { solution, decisions }: &Found) -> bool {
        solution.count == 1u8.into() && self.cost == Some(solution.cost) && decisions.is_none()
    }

    /// How large scores are, near this one.
    pub(super) fn size(&self, merit: Merit) -> f64 {
        match merit {
            Merit::Unsolvable { .. } => 0.0,
            Merit::Solvable { decisions: Some(decisions), .. } if self.cost.is_none() => {
                decisions as f64
            }
            Merit::Solvable { cost, .. } => cost.min(self.cost.unwrap_or(u64::MAX)) as f64,
        }
    }

    pub(super) fn score(&self, merit: Merit, scale: f64) -> f64 {
        match merit {
            Merit::Unsolvable { states } => states as f64 - 1e15,
            Merit::Solvable { cost, decisions, penalty } => {
                let worth = match (self.cost, decisions) {
                    (Some(_), _) => {
                        decisions.unwrap_or(0) as f64 / 2.0 - self.shortfall(cost) as f64
                    }
                    (None, Some(decisions)) => decisions as f64,
                    (None, None) => cost as f64,
                };
                worth - scale * penalty
            }
        }
    }
}

/// The solution of a level that was written out and read back, if it is what was found before.
pub fn solved_alike(
    level: &Level,
    wanted: &Solution,
    limits: &Limits,
) -> Result<Option<Solution>, Limit> {
    match solve(&World::new(level), Request { count: true, ..Request::COST }, limits).outcome {
        Outcome::Solved(own) if own.cost == wanted.cost && own.count == wanted.count => {
            Ok(Some(own))
        }
        Outcome::Stopped(stopped) => Err(stopped.limit),
        _ => Ok(None),
    }
}

/// Each cell of the player counts once, so that pacing up and down gains nothing. Where moves choose
/// among pieces, or there is no player, every decision counts.
fn places_of_decision(world: &World, route: &Route) -> usize {
    let level = world.level;
    let without_idle_headings = |state: &State| {
        let mut plain = state.clone();
        for (body, place) in state.pieces().filter(|&(body, _)| !level.heading_matters(body)) {
            plain.put(body, Place { heading: None, ..place });
        }
        Some(plain)
    };
    let all = decisions(world, route, without_idle_headings).into_iter().enumerate();
    let made = all.filter(|&(_, is_decision)| is_decision).map(|(step, _)| step);
    if level.avatar().is_some() {
        made.map(|step| route.path[step]).collect::<HashSet<_>>().len()
    } else {
        made.count()
    }
}
