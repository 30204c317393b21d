//! A level, and the ways to solve it.

use std::fmt;
use std::sync::Arc;

use super::limits::{Limits, Stopped};
use super::outcome::{Found, Outcome};
use super::state::State;
use crate::base::diagnostic::Sources;
use crate::compile::compact_world;
use crate::language::model;
use crate::solve::{self, Demand, Request};

/// One level of a [`Puzzle`](super::Puzzle).
pub struct Level {
    pub(super) level: model::Level,
    pub(super) sources: Arc<Sources>,
}

impl Level {
    /// As written after `level`.
    pub fn name(&self) -> &str {
        &self.level.name
    }

    /// Searches for the best solution. The outcome is never [`Outcome::Found`].
    pub fn solve(&self, limits: Limits) -> Outcome {
        Outcome::new(self.answer(Request::ROUTE, limits).outcome, &self.sources)
    }

    /// Searches for the best solution. If a limit comes first, the outcome is the cheapest solution
    /// that is known by then, or [`Outcome::Stopped`] if there is none.
    pub fn solve_or_settle(&self, limits: Limits) -> Outcome {
        let answer = self.answer(Request::BEST_KNOWN, limits);
        match (answer.outcome, answer.found) {
            (solve::Outcome::Stopped(Stopped { ruled_out, .. }), Some(route)) => {
                Outcome::Found(Found { route, ruled_out })
            }
            (outcome, _) => Outcome::new(outcome, &self.sources),
        }
    }

    /// Stops at the first solution that it finds. That is far quicker on a hard level.
    pub fn solve_any(&self, limits: Limits) -> Outcome {
        Outcome::new(self.answer(Request::ANY, limits).outcome, &self.sources)
    }

    /// Stops at a solution that is proved to cost at most `factor` times the best. A factor that is
    /// not at least 1 counts as 1.
    pub fn solve_within(&self, factor: f64, limits: Limits) -> Outcome {
        let factor = factor.max(1.0);
        let demand = if factor.is_finite() { Demand::Within(factor) } else { Demand::Any };
        let request = Request { demand, ..Request::ROUTE };
        Outcome::new(self.answer(request, limits).outcome, &self.sources)
    }

    fn answer(&self, request: Request, limits: Limits) -> solve::Answer {
        let limits = limits.for_search();
        solve::solve(&compact_world(&self.level), request, &limits)
    }

    /// The state before any move.
    pub fn start(&self) -> State<'_> {
        State::start(&self.level, &self.sources)
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Level").field(&self.name()).finish()
    }
}
