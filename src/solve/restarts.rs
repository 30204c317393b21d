//! Runs a search of packed states, and begins it again whenever it has earned a better way to run.
//!
//! Most searches are small, so each starts blind, and pays for nothing that it may not need. It
//! pauses now and then to review how its states are numbered, and to look for a much better bound.

use std::sync::Arc;

use super::indexing::{IndexReviews, NEVER};
use super::solver::Solver;
use crate::base::limits::Limit;
use crate::compile::{self, Compiled};
use crate::language::model::State;
use crate::prove::{Prover, SearchProgress};
use crate::search::algorithm::{Frontier, Layers, StateSpace, Verdict};
use crate::search::{DEAD, Indexing, Packed};

/// A search that will not be resumed.
pub struct EndedSearch<'w> {
    pub graph: Frontier<Packed<'w, 'w>>,
    /// It is never `Verdict::Paused`.
    pub verdict: Verdict,
}

pub fn search_with_restarts<'w>(
    solver: &mut Solver<'w>,
    rules: &Arc<Compiled>,
    start: &State,
) -> Result<EndedSearch<'w>, Limit> {
    let world = solver.world;
    let limits = solver.budget.limits;
    let thresholds = solver.request.thresholds;
    let begin = |indexing| {
        let space = Packed::new(world, rules.clone(), start, indexing, limits);
        Frontier::new(space, limits.thread_pool.clone(), thresholds.search)
    };

    let direct_at = compile::states_until_dense(world, &rules.layout, thresholds);
    let mut reviews = IndexReviews::new(direct_at, thresholds.search);
    let mut graph = if direct_at == 0 {
        reviews.end();
        begin(Indexing::Direct)
    } else {
        begin(Indexing::Hashed)
    };
    let mut bound_at = if limits.is_blind { NEVER } else { thresholds.states_for_bounds };
    // A search that ends before it looks for a bound pays nothing for bounds.
    let mut prover = None;

    loop {
        solver.budget.pause_at = reviews.due_at().min(bound_at);
        let mut restart = match solver.search(&mut graph) {
            Ok(Verdict::Paused) => None,
            Ok(verdict) => return Ok(EndedSearch { graph, verdict }),
            Err(Limit::Memory) if graph.space().is_out_of_ids() => {
                Some(reviews.give_up_pages(solver.budget.states))
            }
            Err(limit) => return Err(limit),
        };

        if restart.is_none() && solver.budget.states >= bound_at {
            bound_at = NEVER;
            if let Some(prover) = prover.get_or_insert_with(|| new_prover(solver, rules)) {
                restart = look_for_bound(solver, prover, &graph)?;
                bound_at = prover.next_pause(solver.budget.states);
            }
        }
        if restart.is_none() {
            restart = reviews.review(&mut graph, &mut solver.budget);
        }
        let Some(indexing) = restart else { continue };
        match indexing {
            // The estimates of a bound need the table's numbers.
            Indexing::Guided(_) => reviews.end(),
            // It will see the same states again, which must not count twice.
            Indexing::Direct | Indexing::Hashed => solver.budget.states = 0,
        }

        // The old graph is freed first, so that the two never take memory at once.
        drop(graph);
        graph = begin(indexing);
    }
}

/// `None` if the rules have no task. The time that this takes counts as that of bounds.
fn new_prover(solver: &mut Solver, rules: &Compiled) -> Option<Prover> {
    let began = solver.budget.elapsed();
    let task = rules.factored_task(solver.world);
    solver.stats.bound.get_or_insert_default().time += solver.budget.elapsed() - began;
    Some(Prover::new(Arc::new(task?), solver.request.thresholds.is_eager))
}

/// Looks for a much better bound, which is judged on the states that a paused search saw lately.
/// Returns the indexing with which to begin again, if there is one.
fn look_for_bound(
    solver: &mut Solver,
    prover: &mut Prover,
    graph: &Frontier<Packed>,
) -> Result<Option<Indexing>, Limit> {
    let space = graph.space();
    let samples = space.words(std::iter::once(space.start()).chain(graph.samples.states()));
    let progress = SearchProgress {
        samples: &samples,
        cost_to_double: graph.samples.cost_to_double(),
        bytes: graph.bytes(),
    };

    let began = solver.budget.elapsed();
    let improved = prover.improve(&progress, &mut solver.budget);
    // What the attempt cost is noted even if a limit has stopped it.
    let stats = solver.stats.bound.get_or_insert_default();
    stats.entries = solver.budget.entries;
    stats.time += solver.budget.elapsed() - began;
    let Some(bound) = improved? else { return Ok(None) };

    let start = space.words(std::iter::once(space.start()));
    let mut at_start = Vec::new();
    bound.estimate(&start, &mut at_start);
    stats.tables = prover.offers().map(|offer| offer.tables).sum();
    stats.parts = prover.offers().map(|offer| offer.summary.clone()).collect();
    stats.least_cost = match at_start[0] {
        DEAD => None,
        estimate => Some(u64::from(estimate) + solver.budget.head_start),
    };
    Ok(Some(Indexing::Guided(bound)))
}
