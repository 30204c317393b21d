//! A level to its answer: compiles it, runs the search, and has the evaluator replay the route.
//!
//! This file chooses a storage, and `on_planes` or `on_packed` solves on it. `solver` has what they
//! share, and `restarts` drives all that helps a long search. The other files add what may be
//! requested besides a route. A `Series` solves many levels that are nearly alike.

mod answer;
mod compiled_level;
mod conserved;
mod dead_end;
mod explore;
mod fault;
mod finding;
mod indexing;
mod invariant_reader;
mod leave;
mod listing;
mod merging;
mod on_packed;
mod on_planes;
mod probe;
mod proving;
mod refusals;
mod restarts;
mod series;
mod solver;

pub use answer::{
    Answer, BoundStats, Demand, Engine, Found, Outcome, Request, Solution, Stats, Storage,
    SymmetryStats,
};
pub use conserved::{Conserved, ConservedQuantity, Counted, Marks};
pub use dead_end::{DeadEnd, NearestApproach};
pub use explore::{Explored, explore, explore_with};
pub use leave::leave;
pub use refusals::{Impossible, Refusal};
pub use series::{Approach, Series};

use crate::base::limits::{Limit, Limits};
use crate::compile::{self, Horizon};
use crate::language::eval::World;
use crate::language::model::{Route, State};
use crate::search::algorithm::SearchBudget;
use solver::Solver;

/// The stack for a thread that solves: as much as a main thread has, since rules nest deeply.
pub const STACK_BYTES: usize = 8 << 20;

/// The best way from a level's start to its goal.
pub fn solve(world: &World, request: Request, limits: &Limits) -> Answer {
    solve_from(world, &world.start(), request, limits)
}

/// The best way on from any state.
pub fn solve_from(world: &World, from: &State, request: Request, limits: &Limits) -> Answer {
    answer(world, from, request, limits, None)
}

/// As `solve`, for a user who is watching. A long search looks for some route at once, and for
/// cheaper ones while it proves the best. `on_route` is given each of those.
pub fn solve_watched(
    world: &World,
    request: Request,
    limits: &Limits,
    on_route: &dyn Fn(&Route),
) -> Answer {
    answer(world, &world.start(), Request { fallback: true, ..request }, limits, Some(on_route))
}

fn answer(
    world: &World,
    from: &State,
    request: Request,
    limits: &Limits,
    on_route: Option<&dyn Fn(&Route)>,
) -> Answer {
    let budget = SearchBudget::new(limits);
    let mut solver = Solver {
        world,
        from,
        request,
        budget,
        stats: Stats::default(),
        known: None,
        on_route,
        refutation: None,
    };
    let outcome = match solve_on_best_storage(&mut solver) {
        Ok(outcome) => outcome,
        Err(limit) => {
            let stopped = Outcome::Stopped(solver.budget.stopped(limit));
            solver.settle_for_known_route().unwrap_or(stopped)
        }
    };
    let Solver { budget, stats, known, .. } = solver;
    let found = known.filter(|_| matches!(outcome, Outcome::Stopped(_)));
    let stats = Stats { states: budget.states, time: budget.elapsed(), ..stats };
    Answer { outcome, found, stats }
}

fn solve_on_best_storage(solver: &mut Solver) -> Result<Outcome, Limit> {
    let replay = match leave(solver.world, solver.from) {
        Ok(replay) => replay,
        Err(outcome) => return Ok(*outcome),
    };
    solver.budget.head_start = replay.route.cost;

    // Bit planes keep no edges, so they can neither count routes nor list them.
    let request = solver.request;
    let needs_edges = request.count || request.list > 0;
    // Planes take their memory for the whole board at once, and packed states only as they are found.
    let most_bytes = solver.budget.limits.most_bytes();
    if !needs_edges
        && let Some(rules) =
            compile::planes(solver.world, &replay.state, request.thresholds, most_bytes)
        && on_planes::bytes_at_start(&rules) <= most_bytes
    {
        return on_planes::solve(solver, rules, replay);
    }
    on_packed::solve(solver, replay, Horizon::First)
}
