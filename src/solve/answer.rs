//! What is asked of a level, and what comes back.

use std::time::Duration;

use num_bigint::BigUint;

use super::dead_end::DeadEnd;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::{KnownRoute, Stopped};
use crate::compile::Thresholds;
use crate::language::model::Route;

/// What is wanted of a search.
#[derive(Clone, Copy)]
pub struct Request {
    pub demand: Demand,
    /// Some route, in case a limit comes before the answer. Looking for one takes a little time.
    pub fallback: bool,
    /// The moves of the first best solution.
    pub route: bool,
    /// The number of best solutions.
    pub count: bool,
    /// How many best solutions to list.
    pub list: usize,
    /// Why there is no solution.
    pub explanation: bool,
    /// When each technique starts to be used. Only tests change these.
    pub thresholds: Thresholds,
}

/// How good a route must be to end the search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Demand {
    Best,
    /// It is proved to cost at most so many times the best. The factor is finite, and at least 1.
    Within(f64),
    Any,
}

/// What came of solving a level, and what that took.
pub struct Answer {
    pub outcome: Outcome,
    /// The cheapest route that was known when a limit stopped the search.
    pub found: Option<Route>,
    pub stats: Stats,
}

/// How solving a level ended.
pub enum Outcome {
    Solved(Solution),
    /// A route meets the demand, but is not proved to be the best.
    Found(Found),
    /// It is proved that there is no solution. The reason is there if it was requested.
    Unsolvable(Option<Box<DeadEnd>>),
    /// A limit was met first.
    Stopped(Stopped),
    /// The rules have an error in a state that comes before every goal.
    Error(Box<Diagnostic>),
}

/// The best way to the goal. Each part but the cost is empty unless it was requested.
#[derive(Clone, Default)]
pub struct Solution {
    pub cost: u64,
    /// The first of the best routes, in the order of the tie-break.
    pub route: Route,
    /// How many routes are best.
    pub count: BigUint,
    /// The first few of those.
    pub listed: Vec<Route>,
}

/// A way to the goal that may not be the best.
pub struct Found {
    pub route: Route,
    /// No solution costs this much or less.
    pub ruled_out: Option<u64>,
}

/// What solving a level took, for `--stats`.
#[derive(Clone, Default)]
pub struct Stats {
    pub storage: Storage,
    /// How many states were seen.
    pub states: u64,
    /// The memory that the last search held when it ended.
    pub bytes: u64,
    pub time: Duration,
    /// `None` if no bound was looked for.
    pub bound: Option<BoundStats>,
    /// How many of the states a depth-first probe saw, if that found the solution.
    pub probed: Option<u64>,
    /// `None` if no route was looked for but the best.
    pub finding: Option<FindingStats>,
    pub symmetry: SymmetryStats,
    /// Why a search that may be long had no kernel for all its rules.
    pub slowness: Option<String>,
    /// `None` unless a kernel ran all the rules.
    pub kernel: Option<KernelStats>,
}

/// How large a kernel was, and what it took to translate the rules for it.
#[derive(Clone, Copy)]
pub struct KernelStats {
    pub instructions: u64,
    pub ops_and_rounds: u64,
    pub table_entries: u64,
}

/// What bounds gave, and what they cost.
#[derive(Clone, Default)]
pub struct BoundStats {
    /// Each bound that the search ended with, in words. With none, it stayed blind.
    pub parts: Vec<String>,
    /// How many tables they look up.
    pub tables: usize,
    /// The least that a solution can cost by them. `None` if they show that there is none.
    pub least_cost: Option<u64>,
    /// The entries of all the databases that were built, kept or not.
    pub entries: u64,
    pub time: Duration,
}

/// What it took to look for routes that need not be the best.
#[derive(Clone, Copy, Default)]
pub struct FindingStats {
    /// These are not among the states of the search for the best route.
    pub states: u64,
    pub time: Duration,
    /// Whether the first route came from the level's abstraction.
    pub is_by_tokens: bool,
}

/// What symmetries gave, and what they cost.
#[derive(Clone, Default)]
pub struct SymmetryStats {
    /// Those by which the last search merged states, in words. `None` if it merged none.
    pub summary: Option<String>,
    /// When they were found, how many states had been seen for each that was left by merging.
    pub saving: f64,
    pub time: Duration,
}

/// How the states were kept, for `--stats`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    /// The level was decided before any search.
    #[default]
    None,
    Packed {
        /// The size of one state.
        bits: u64,
        engine: Engine,
    },
    Planes {
        /// The memory for each cell in each mode.
        bits: u64,
        modes: usize,
    },
}

/// What ran the rules on packed states, apart from the few that it had to pass on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Kernel,
    /// A kernel ran some of the rules, and bytecode the others.
    KernelAndBytecode,
    Bytecode,
    Evaluator,
}

impl Request {
    /// Asks for the best cost alone.
    pub const COST: Request = Request {
        demand: Demand::Best,
        fallback: false,
        route: false,
        count: false,
        list: 0,
        explanation: false,
        thresholds: Thresholds::USUAL,
    };
    /// Asks for the best cost and a route.
    pub const ROUTE: Request = Request { route: true, ..Request::COST };
    /// Asks for the best route, or for the cheapest that is known if a limit comes first.
    pub const BEST_KNOWN: Request = Request { fallback: true, ..Request::ROUTE };
    /// Asks for the first route that can be found.
    pub const ANY: Request = Request { demand: Demand::Any, ..Request::ROUTE };

    /// Whether a route that is not proved best may be of use.
    pub(super) fn wants_some_route(&self) -> bool {
        self.fallback || self.demand != Demand::Best
    }
}

impl Answer {
    /// The cheapest route that is known, whether or not a limit stopped the search.
    pub fn route(&self) -> Option<&Route> {
        self.outcome.route().or(self.found.as_ref())
    }
}

impl From<&Route> for KnownRoute {
    fn from(route: &Route) -> Self {
        Self { cost: route.cost, moves: route.moves().map(|taken| taken.text.clone()).collect() }
    }
}

impl From<Stopped> for Answer {
    fn from(stopped: Stopped) -> Self {
        let stats = Stats { states: stopped.states, ..Stats::default() };
        Self { outcome: Outcome::Stopped(stopped), found: None, stats }
    }
}

impl Outcome {
    /// Its name in JSON.
    pub fn status(&self) -> &'static str {
        match self {
            Outcome::Solved(_) => "solved",
            Outcome::Found(_) => "found",
            Outcome::Unsolvable(_) => "unsolvable",
            Outcome::Stopped(_) => "limit",
            Outcome::Error(_) => "error",
        }
    }

    pub fn route(&self) -> Option<&Route> {
        match self {
            Outcome::Solved(Solution { route, .. }) | Outcome::Found(Found { route, .. }) => {
                Some(route)
            }
            Outcome::Unsolvable(_) | Outcome::Stopped(_) | Outcome::Error(_) => None,
        }
    }

    /// The best cost, if it is proved.
    pub fn cost(&self) -> Option<u64> {
        if let Outcome::Solved(solution) = self { Some(solution.cost) } else { None }
    }
}
