//! A level to its answer: lowers it, runs the search, and has the evaluator replay the route.

mod answer;
mod dead_end;
mod explore;
mod fault;
mod leave;
mod listing;
mod refusals;
mod run;

pub use answer::{Answer, BoundStats, Outcome, Request, Solution, Stats, Storage};
pub use dead_end::DeadEnd;
pub use explore::{Explored, explore};
pub use refusals::{Impossible, Refusal};

use crate::base::limits::Limits;
use crate::language::eval::World;
use crate::language::model::State;
use crate::search::algorithm::SearchBudget;
pub use leave::leave;
use run::Run;

/// For a thread that solves: as much as a main thread has, since rules nest deeply.
pub const STACK_BYTES: usize = 8 << 20;

pub fn solve(world: &World, request: Request, limits: &Limits) -> Answer {
    solve_from(world, &world.start(), request, limits)
}

/// The best way on from any state.
pub fn solve_from(world: &World, from: &State, request: Request, limits: &Limits) -> Answer {
    let budget = &mut SearchBudget::new(limits);
    let mut stats = Stats::default();
    let outcome = match leave(world, from) {
        Ok(replay) => {
            budget.head_start = replay.route.cost;
            let outcome = Run { world, from, request, budget, stats: &mut stats }.lower(replay);
            outcome.unwrap_or_else(|limit| Outcome::Stopped(budget.stopped(limit)))
        }
        Err(outcome) => *outcome,
    };
    Answer { outcome, stats: Stats { states: budget.states, time: budget.elapsed(), ..stats } }
}
