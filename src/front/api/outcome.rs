//! What a search gives.

use std::sync::Arc;

use super::diagnostic::Diagnostic;
use super::limits::Stopped;
use crate::base::diagnostic::Sources;
use crate::language::model::Route;
use crate::solve;

/// How a search ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// A best solution. From [`Level::solve`](super::Level::solve) it is the first of them.
    Solved(Solution),
    /// A solution that is not proved to be the best.
    Found(Found),
    /// It is proved that no reachable state meets the goal. The proof need not visit them all.
    Unsolvable,
    /// A limit came first.
    Stopped(Stopped),
    /// The rules have an error that only a search could find.
    Error(Diagnostic),
}

/// A solution of the least cost. From [`Level::solve`](super::Level::solve) it also has the fewest
/// moves among those.
#[derive(Clone, Debug)]
pub struct Solution(Route);

/// A solution that may not be the best.
#[derive(Clone, Debug)]
pub struct Found {
    pub(super) route: Route,
    pub(super) ruled_out: Option<u64>,
}

impl Outcome {
    pub(super) fn new(outcome: solve::Outcome, sources: &Arc<Sources>) -> Self {
        match outcome {
            solve::Outcome::Solved(solution) => Outcome::Solved(Solution(solution.route)),
            solve::Outcome::Found(solve::Found { route, ruled_out }) => {
                Outcome::Found(Found { route, ruled_out })
            }
            solve::Outcome::Unsolvable(_) => Outcome::Unsolvable,
            solve::Outcome::Stopped(stopped) => Outcome::Stopped(stopped),
            solve::Outcome::Error(error) => Outcome::Error(Diagnostic::new(*error, sources)),
        }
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

impl Found {
    /// The sum of its moves' costs.
    pub fn cost(&self) -> u64 {
        self.route.cost
    }

    /// Its moves as they are written, such as `walk(E)`.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = &str> {
        self.route.moves().map(|taken| taken.text.as_str())
    }

    /// It is proved that no solution costs this much or less.
    pub fn ruled_out(&self) -> Option<u64> {
        self.ruled_out
    }
}
