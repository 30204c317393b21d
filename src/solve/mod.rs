//! A level to its answer: lowers it, runs the search, and has the evaluator replay the route.

mod dead_end;
mod explore;
mod fault;
mod refusals;
#[cfg(test)]
mod tests;

use std::time::Duration;

use num_bigint::BigUint;

pub use dead_end::DeadEnd;
pub use explore::{Explored, explore};
pub use refusals::{Impossible, Refusal};

use crate::diagnostic::Diagnostic;
use crate::eval::{Replay, World};
use crate::graph::planes::{PlaneRules, Planes};
use crate::graph::{Expander, Packed, Routes, Searched, with_wide_vectors};
use crate::limits::{Limit, Limits, Stopped};
use crate::lower::{self, Thresholds};
use crate::model::{Move, Route, State};
use crate::search::{Frontier, Layers, Meter, Verdict, search};

/// For a thread that solves: as much as a main thread has, since rules nest deeply.
pub const STACK_BYTES: usize = 8 << 20;

/// What a move of a listed route takes, with its cell and when it is written out.
const BYTES_A_LISTED_MOVE: u64 = 48;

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

#[derive(Clone, Copy, Default)]
pub struct Stats {
    pub storage: Storage,
    pub states: u64,
    pub bytes: u64,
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

pub fn solve(world: &World, request: Request, limits: &Limits) -> Answer {
    solve_from(world, &world.start(), request, limits)
}

/// The best way on from any state.
pub fn solve_from(world: &World, from: &State, request: Request, limits: &Limits) -> Answer {
    let (meter, mut stats) = (&mut Meter::new(limits), Stats::default());
    let outcome = match leave(world, from) {
        Ok(replay) => {
            meter.head_start = replay.route.cost;
            let outcome = Run { world, from, request, meter, stats: &mut stats }.lower(replay);
            outcome.unwrap_or_else(|limit| Outcome::Stopped(meter.stopped(limit)))
        }
        Err(outcome) => *outcome,
    };
    Answer { outcome, stats: Stats { states: meter.states, time: meter.elapsed(), ..stats } }
}

/// Makes the step of `start ... leaving`, so that no graph need know of it.
fn leave<'w, 'l>(world: &'w World<'l>, from: &State) -> Result<Replay<'w, 'l>, Box<Outcome>> {
    let mut replay = Replay::new(world, from.clone());
    match from.leaving.then(|| replay.make(&Move::Leave)) {
        Some(Err(stop)) if stop.is_fault() => {
            Err(Outcome::Error(fault::after(world.level, stop, &replay.route).into()).into())
        }
        Some(Err(stop)) => {
            Err(Outcome::Unsolvable(Some(DeadEnd::at_the_door(world, stop).into())).into())
        }
        _ => Ok(replay),
    }
}

/// One search, from lowering to the replay of its route.
struct Run<'r, 'm> {
    world: &'r World<'r>,
    from: &'r State,
    request: Request,
    meter: &'r mut Meter<'m>,
    stats: &'r mut Stats,
}

impl Run<'_, '_> {
    fn lower(mut self, replay: Replay) -> Result<Outcome, Limit> {
        let (world, request) = (self.world, self.request);
        let needs_edges = request.count || request.list > 0;
        if !needs_edges && let Some(rules) = lower::planes(world, &replay.state, request.thresholds)
        {
            return match rules.modes.len() {
                1 => self.search_planes::<1>(rules, replay),
                _ => self.search_planes::<4>(rules, replay),
            };
        }
        let rules = lower::compile(world, &replay.state, request.thresholds);
        self.stats.storage =
            Storage::Packed { bits: rules.layout.bits, is_compiled: rules.kernel.is_some() };
        let is_dense = lower::is_dense(world, &rules.layout);
        let expander = Expander::new(world, rules, &replay.state, self.meter.limits);
        let mut graph = Frontier::new(Packed::new(expander, &replay.state, is_dense));
        let mut outcome = self.search(&mut graph, replay)?;
        if let Outcome::Solved(solution) = &mut outcome {
            if request.count {
                solution.count = graph.count_best_routes(self.meter)?;
            }
            if request.list > 0 {
                let held = graph.bytes();
                let mut routes = Routes::along(graph.best_edges(), &mut graph.space);
                solution.listed = self.list(&mut routes, held)?;
            }
        }
        Ok(outcome)
    }

    fn search_planes<const L: usize>(
        &mut self,
        rules: PlaneRules,
        replay: Replay,
    ) -> Result<Outcome, Limit> {
        let modes = rules.modes.len();
        let mut planes = Planes::<L>::new(rules, self.request.route);
        self.stats.storage = Storage::Planes { bits: planes.bits_a_state(), modes };
        self.search(&mut planes, replay)
    }

    fn search(&mut self, graph: &mut impl Searched, mut replay: Replay) -> Result<Outcome, Limit> {
        let verdict = with_wide_vectors(
            #[inline(always)]
            || search(graph, self.meter),
        );
        self.stats.bytes = graph.bytes();
        let cost = match verdict? {
            Verdict::Won(cost) => cost.saturating_add(replay.route.cost),
            Verdict::Exhausted => {
                let explain = || DeadEnd::survey(self.world, graph, self.meter.limits).into();
                return Ok(Outcome::Unsolvable(self.request.explanation.then(explain)));
            }
            Verdict::Fault => {
                graph.retrace(&mut replay);
                return Ok(Outcome::Error(fault::find(replay).into()));
            }
        };
        if cost == u64::MAX {
            return Ok(Outcome::Error(fault::too_dear(self.world.level).into()));
        } else if !self.request.route {
            return Ok(Outcome::Solved(Solution { cost, ..Solution::default() }));
        }
        graph.retrace(&mut replay);
        assert!(
            replay.route.cost == cost && replay.machine.is_goal(&replay.state) == Ok(true),
            "the evaluator must agree with the search"
        );
        Ok(Outcome::Solved(Solution { cost, route: replay.route, ..Solution::default() }))
    }

    /// The first best routes, in the order of the tie-break. The graph takes `held` bytes.
    fn list(&mut self, routes: &mut Routes, mut held: u64) -> Result<Vec<Route>, Limit> {
        let mut listed = Vec::new();
        // For each move of the route at hand, the choices that have not been listed, last first.
        let mut forks: Vec<Vec<Move>> = Vec::new();
        while let Some(mut replay) =
            leave(self.world, self.from).ok().filter(|_| listed.len() < self.request.list)
        {
            for depth in 0.. {
                if depth == forks.len() {
                    let onward = routes.next_moves(&mut replay.machine, &replay.state, usize::MAX);
                    forks.push(onward.into_iter().rev().collect());
                }
                if forks[depth].last().is_none_or(|choice| replay.make(choice).is_err()) {
                    break;
                }
            }
            held += BYTES_A_LISTED_MOVE
                * (replay.route.steps.len() + replay.route.distinct.len()) as u64;
            self.meter.check(held)?;
            listed.push(replay.route);
            while forks.pop_if(|choices| choices.len() <= 1).is_some() {}
            let Some(choices) = forks.last_mut() else { break };
            choices.pop();
        }
        Ok(listed)
    }
}
