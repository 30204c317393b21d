//! A level, and its answer.

use std::fmt;
use std::sync::Arc;

use super::diagnostic::Diagnostic;
use super::limits::{Limits, Stopped};
use super::state::State;
use crate::base::diagnostic::Sources;
use crate::compile::compact_world;
use crate::language::model::{self, Route};
use crate::solve::{self, Request};

/// One level of a [`Puzzle`](super::Puzzle).
pub struct Level {
    pub(super) level: model::Level,
    pub(super) sources: Arc<Sources>,
}

/// How a search ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// The first of the best solutions.
    Solved(Solution),
    /// A solution that is not proved to be the best.
    Found(Solution),
    /// It is proved that no reachable state meets the goal. The proof need not visit them all.
    Unsolvable,
    /// A limit came first.
    Stopped(Stopped),
    /// The rules have an error that only a search could find.
    Error(Diagnostic),
}

/// A solution of the least cost and, among those, of the fewest moves.
#[derive(Clone, Debug)]
pub struct Solution(Route);

impl Level {
    /// As written after `level`.
    pub fn name(&self) -> &str {
        &self.level.name
    }

    /// Searches for the best solution.
    pub fn solve(&self, limits: Limits) -> Outcome {
        let limits = limits.for_search();
        match solve::solve(&compact_world(&self.level), Request::ROUTE, &limits).outcome {
            solve::Outcome::Solved(solution) => Outcome::Solved(Solution(solution.route)),
            solve::Outcome::Found(found) => Outcome::Found(Solution(found.route)),
            solve::Outcome::Unsolvable(_) => Outcome::Unsolvable,
            solve::Outcome::Stopped(stopped) => Outcome::Stopped(stopped),
            solve::Outcome::Error(error) => Outcome::Error(Diagnostic::new(*error, &self.sources)),
        }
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

impl Solution {
    /// The sum of its moves' costs.
    pub fn cost(&self) -> u64 {
        self.0.cost
    }

    /// Its moves as they are written, such as `walk(E)`.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.moves().map(|taken| taken.text.as_str())
    }
}
