//! What kind of level is wanted, and how near a candidate comes.

use std::cmp::Reverse;

use foldhash::HashSet;

use crate::base::limits::{Limit, Limits};
use crate::compile::compact_world;
use crate::language::eval::World;
use crate::language::model::{Level, Place, Route, State};
use crate::solve::{Outcome, Request, Solution, explore, solve};
use crate::tools::analysis::decisions;

// Penalties are shares of the best score so far.

/// The penalty for each doubling of the best solutions. It is below the first temperature, so that
/// a run can pass through ambiguous levels on its way to a longer one.
const AMBIGUITY_PENALTY: f64 = 0.04;
/// The penalty for a level of nothing but traps, if they are forbidden. It takes a whole score.
const TRAP_PENALTY: f64 = 1.0;
/// The penalty for a move that should be needed but is of no use at all. It takes a whole score.
const NEEDLESS_PENALTY: f64 = 1.0;
/// This puts every unsolvable level below every solvable one. It is still small enough that a float
/// tells two counts of states apart.
const UNSOLVABLE_SCORE: f64 = -1e15;

/// What the user asks of the generator.
pub struct Aim {
    /// The best cost that is wanted, or `None` for as high as can be.
    pub cost: Option<u64>,
    /// Whether the solution should have many decisions, and not just many moves.
    pub prefers_decisions: bool,
    pub forbids_traps: bool,
    /// The moves without which it must be unsolvable, by their places among the rules.
    pub needs: Vec<usize>,
    pub seed: u64,
    pub tries: u64,
}

/// What is known of a level that meets the aim's demands, though a better one may exist.
pub struct Accepted {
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
pub(super) struct Evaluation {
    pub merit: Merit,
    /// This is `None` if it is unsolvable, or has forbidden traps or a needless move.
    pub accepted: Option<Accepted>,
}

impl Aim {
    /// Solves a candidate. It gives `None` if the rules meet an error on that board.
    pub(super) fn evaluate(
        &self,
        level: &Level,
        limits: &Limits,
    ) -> Result<Option<Evaluation>, Limit> {
        let world = compact_world(level);
        let request = Request { count: true, route: self.prefers_decisions, ..Request::COST };
        let answer = solve(&world, request, limits);
        let solution = match answer.outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable(_) => {
                let merit = Merit::Unsolvable { states: answer.stats.states };
                return Ok(Some(Evaluation { merit, accepted: None }));
            }
            Outcome::Stopped(stopped) => return Err(stopped.limit),
            Outcome::Found(_) | Outcome::Error(_) => return Ok(None),
        };
        let trap_share = if self.forbids_traps { share_of_traps(&world, limits)? } else { 0.0 };
        let needless = self.needless_moves(level, solution.cost, limits)?;
        let doublings = match u32::try_from(&solution.count) {
            Ok(count) => f64::from(count).log2(),
            Err(_) => solution.count.bits() as f64,
        };
        // The square root makes the last few traps worth removing.
        let penalty = AMBIGUITY_PENALTY * doublings
            + TRAP_PENALTY * trap_share.sqrt()
            + NEEDLESS_PENALTY * needless;
        let decisions = self
            .prefers_decisions
            .then(|| places_of_decision(&world, &solution.route));
        let merit = Merit::Solvable { cost: solution.cost, decisions, penalty };
        let would_do = trap_share == 0.0 && needless == 0.0;
        let accepted = would_do.then_some(Accepted { solution, decisions });
        Ok(Some(Evaluation { merit, accepted }))
    }

    /// How many of the moves that should be needed are not, in a level with this best cost.
    fn needless_moves(&self, level: &Level, cost: u64, limits: &Limits) -> Result<f64, Limit> {
        let mut needless = 0.0;
        for &rule in &self.needs {
            let lesser = level.without_move(rule);
            needless += match solve(&compact_world(&lesser), Request::COST, limits).outcome {
                Outcome::Unsolvable(_) => 0.0,
                // A level that is dearer without the move is on the way to needing it.
                Outcome::Solved(without) if without.cost > cost => 0.5,
                Outcome::Solved(_) | Outcome::Found(_) | Outcome::Error(_) => 1.0,
                Outcome::Stopped(stopped) => return Err(stopped.limit),
            };
        }
        Ok(needless)
    }

    /// How far a cost is from the one that is wanted.
    fn shortfall(&self, cost: u64) -> u64 {
        cost.abs_diff(self.cost.unwrap_or(u64::MAX))
    }

    /// Orders accepted levels, the best last. A unique solution counts most; then the cost that was
    /// asked for; then decisions, or else cost; and then fewer moves for the same decisions.
    pub(super) fn rank(&self, Accepted { solution, decisions }: &Accepted) -> impl Ord + use<> {
        let is_unique = solution.count == 1u8.into() && solution.cost > 0;
        let is_for_cost = self.cost.is_some() || decisions.is_none();
        let nearness = is_for_cost.then(|| Reverse(self.shortfall(solution.cost)));
        let density = decisions.map(|decisions| (decisions, Reverse(solution.route.steps.len())));
        (is_unique, nearness, density)
    }

    /// Whether no level could be better.
    pub(super) fn is_met_by(&self, Accepted { solution, decisions }: &Accepted) -> bool {
        solution.count == 1u8.into() && self.cost == Some(solution.cost) && decisions.is_none()
    }

    /// The order of magnitude of the scores of levels like this one.
    pub(super) fn size(&self, merit: Merit) -> f64 {
        match merit {
            Merit::Unsolvable { .. } => 0.0,
            Merit::Solvable { decisions: Some(decisions), .. } if self.cost.is_none() => {
                decisions as f64
            }
            Merit::Solvable { cost, .. } => cost.min(self.cost.unwrap_or(u64::MAX)) as f64,
        }
    }

    /// What annealing tries to raise. `scale` is the largest [`Self::size`] so far.
    pub(super) fn score(&self, merit: Merit, scale: f64) -> f64 {
        match merit {
            Merit::Unsolvable { states } => UNSOLVABLE_SCORE + states as f64,
            Merit::Solvable { cost, decisions, penalty } => {
                let worth = match (self.cost, decisions) {
                    // A decision is worth less than coming one step nearer to the wanted cost.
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

/// The share of the reachable states from which the goal cannot be reached.
fn share_of_traps(world: &World, limits: &Limits) -> Result<f64, Limit> {
    match explore(world, limits) {
        Ok(Some(explored)) => {
            Ok(explored.graph.count_traps() as f64 / explored.graph.count_states() as f64)
        }
        Ok(None) => Ok(0.0),
        Err(stopped) => Err(stopped.limit),
    }
}

/// The solution of a level that was written out and read back, if it is what was found before.
pub fn solved_alike(
    level: &Level,
    wanted: &Solution,
    limits: &Limits,
) -> Result<Option<Solution>, Limit> {
    match solve(&compact_world(level), Request { count: true, ..Request::COST }, limits).outcome {
        Outcome::Solved(own) if own.cost == wanted.cost && own.count == wanted.count => {
            Ok(Some(own))
        }
        Outcome::Stopped(stopped) => Err(stopped.limit),
        _ => Ok(None),
    }
}

/// Counts the decisions of a route. Each cell of the player counts once, so that pacing up and down
/// gains nothing. Where moves choose among pieces, or there is no player, every decision counts.
fn places_of_decision(world: &World, route: &Route) -> usize {
    let level = world.level;
    // Coming back to a cell with another heading leads nowhere new, unless the rules read it.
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
