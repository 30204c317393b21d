//! A level that the generator offers.

use super::appraiser::AppraisedDesign;
use super::merit::{Figures, Scoring};
use crate::base::limits::{Limit, Limits};
use crate::compile::compact_world;
use crate::language::check::Design;
use crate::language::model::Level;
use crate::solve::{Outcome, Request, Solution, solve};
use crate::tools::generate::aim::Aim;

/// A level that meets the aim's demands, though a better one may exist.
#[derive(Clone)]
pub struct Find {
    pub design: Design,
    /// It has the `expect` lines of the original, which it need not meet.
    pub level: Level,
    /// It has the cost, the count and the route.
    pub solution: Solution,
    pub tidiness: Tidiness,
    pub(super) figures: Figures,
}

/// Takes a level for a place among several, instead of any that had this place before. It is called
/// at once, since a limit may leave no time at the end. It gets the limits for searches of its own,
/// and says whether it could use the level.
pub type Keep<'k> = dyn Fn(usize, &Find, &Limits) -> Result<bool, Limit> + Sync + 'k;

/// Whether a level has things that do not matter to its solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tidiness {
    /// Each thing that is left has been shown to matter.
    Tidy,
    /// It has too many things, or too many states without one of them, to try them all.
    Unfinished,
    Untouched,
}

/// How a level compares with the one that it was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    Better,
    /// It is no better, but has less on it or a shorter solution.
    Simpler,
    /// The original is all that was asked for.
    NoneNeeded,
    Nothing,
}

impl Find {
    /// Solves an acceptable candidate once more, for its route.
    pub(super) fn of(
        candidate: &AppraisedDesign,
        tidiness: Tidiness,
        limits: &Limits,
    ) -> Result<Option<Self>, Limit> {
        let AppraisedDesign { design, level, merit } = candidate;
        let Some(figures) = merit.if_acceptable() else { return Ok(None) };
        let solution = best_solution(level, Request { count: true, ..Request::ROUTE }, limits)?;
        Ok(solution.map(|solution| Self {
            design: design.clone(),
            level: level.clone(),
            solution,
            tidiness,
            figures,
        }))
    }

    /// Its decisions or its difficulty, if one of those is the measure, as the user is told them.
    pub fn measured(&self) -> u64 {
        self.figures.measured.round() as u64
    }

    pub fn gain_over(&self, original: &Find, aim: &Aim) -> Gain {
        let scoring = Scoring::new(aim.cost, aim.measure);
        if scoring
            .rank(&self.figures)
            .is_better_than(scoring.rank(&original.figures))
        {
            Gain::Better
        } else if scoring.is_met_by(&original.figures) {
            Gain::NoneNeeded
        } else if self.design == original.design {
            Gain::Nothing
        } else {
            Gain::Simpler
        }
    }

    /// Two levels with one solution are the same to a player, whatever else they have.
    pub(super) fn plays_like(&self, other: &Find) -> bool {
        self.solution.route == other.solution.route
    }
}

/// Whether a level that was written out and read back has the solution that was found before.
pub fn solved_alike(level: &Level, wanted: &Solution, limits: &Limits) -> Result<bool, Limit> {
    let own = best_solution(level, Request { count: true, ..Request::COST }, limits)?;
    Ok(own.is_some_and(|own| own.cost == wanted.cost && own.count == wanted.count))
}

fn best_solution(
    level: &Level,
    request: Request,
    limits: &Limits,
) -> Result<Option<Solution>, Limit> {
    match solve(&compact_world(level), request, limits).outcome {
        Outcome::Solved(solution) => Ok(Some(solution)),
        Outcome::Stopped(stopped) => Err(stopped.limit),
        Outcome::Found(_) | Outcome::Unsolvable(_) | Outcome::Error(_) => Ok(None),
    }
}
