//! What is asked of a level, and what comes back.

use std::time::Duration;

use num_bigint::BigUint;

use super::dead_end::DeadEnd;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::Stopped;
use crate::compile::Thresholds;
use crate::language::model::Route;

/// What is wanted besides the best cost.
#[derive(Clone, Copy)]
pub struct Request {
    pub route: bool,
    /// The number of best solutions.
    pub count: bool,
    /// How many best solutions to list.
    pub list: usize,
    /// Why there is no solution.
    pub explanation: bool,
    pub thresholds: Thresholds,
}

pub struct Answer {
    pub outcome: Outcome,
    pub stats: Stats,
}

pub enum Outcome {
    Solved(Solution),
    Unsolvable(Option<Box<DeadEnd>>),
    Stopped(Stopped),
    Error(Box<Diagnostic>),
}

/// Each part but the cost is empty unless it was requested.
#[derive(Default)]
pub struct Solution {
    pub cost: u64,
    pub route: Route,
    pub count: BigUint,
    pub listed: Vec<Route>,
}

#[derive(Clone, Default)]
pub struct Stats {
    pub storage: Storage,
    pub states: u64,
    pub bytes: u64,
    pub time: Duration,
    /// `None` if no bound was looked for.
    pub bound: Option<BoundStats>,
    /// Why the evaluator ran a search that may be long.
    pub slowness: Option<String>,
}

/// What bounds gave, and what they cost.
#[derive(Clone, Copy, Default)]
pub struct BoundStats {
    /// Those that the search ended with. With none, it stayed blind.
    pub tables: usize,
    /// The least that a solution can cost by them. `None` if they show that there is none.
    pub least_cost: Option<u64>,
    /// Of all tables that were built, kept or not.
    pub entries: u64,
    pub time: Duration,
}

/// How the states were kept, for `--stats`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    /// The level was decided before any search.
    #[default]
    None,
    Packed {
        bits: u64,
        is_compiled: bool,
    },
    Planes {
        bits: u64,
        modes: usize,
    },
}

impl Request {
    pub const COST: Request = Request {
        route: false,
        count: false,
        list: 0,
        explanation: false,
        thresholds: Thresholds::USUAL,
    };
    pub const ROUTE: Request = Request { route: true, ..Request::COST };
}

impl From<Stopped> for Answer {
    fn from(stopped: Stopped) -> Self {
        let stats = Stats { states: stopped.states, ..Stats::default() };
        Self { outcome: Outcome::Stopped(stopped), stats }
    }
}

impl Outcome {
    pub fn status(&self) -> &'static str {
        match self {
            Outcome::Solved(_) => "solved",
            Outcome::Unsolvable(_) => "unsolvable",
            Outcome::Stopped(_) => "limit",
            Outcome::Error(_) => "error",
        }
    }

    pub fn route(&self) -> Option<&Route> {
        if let Outcome::Solved(solution) = self { Some(&solution.route) } else { None }
    }

    pub fn cost(&self) -> Option<u64> {
        if let Outcome::Solved(solution) = self { Some(solution.cost) } else { None }
    }
}
