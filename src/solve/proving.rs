//! Asks `prove` for help at the pauses of a long search, and notes what that gave and cost.

use std::sync::Arc;

use super::compiled_level::CompiledLevel;
use super::indexing::NEVER;
use super::solver::Solver;
use crate::base::limits::Limit;
use crate::prove::{Prover, SearchProgress, TokenRouter};
use crate::search::algorithm::{Frontier, Layers, StateSpace};
use crate::search::{DEAD, Estimator, Packed};
use crate::solve::answer::Demand;

/// The proofs about one compiled level.
pub struct Proving<'c, 'w> {
    level: &'c CompiledLevel<'w>,
    /// The number of states at which the search should next ask.
    pub due_at: u64,
    /// A search that ends before it first asks pays nothing for one.
    prover: Option<Prover>,
}

impl<'c, 'w> Proving<'c, 'w> {
    pub fn new(level: &'c CompiledLevel<'w>, solver: &Solver) -> Self {
        let thresholds = solver.request.thresholds;
        let mut blind_work = thresholds.states_for_bounds;
        // The finders of routes are much better with a bound to guide them.
        if solver.request.demand != Demand::Best && blind_work != NEVER {
            blind_work = blind_work.min(thresholds.work_for_routes);
        }
        let is_blind = solver.budget.limits.is_blind || blind_work == NEVER;
        let due_at = if is_blind { NEVER } else { blind_work / level.state_work() };
        Self { level, due_at, prover: None }
    }

    /// Looks for a much better bound, if that is due. It is judged on the states that a paused
    /// search saw lately.
    pub fn look_for_bound(
        &mut self,
        solver: &mut Solver,
        graph: &Frontier<Packed>,
    ) -> Result<Option<Arc<dyn Estimator>>, Limit> {
        if solver.budget.states_soon() < self.due_at {
            return Ok(None);
        }
        let began = solver.budget.elapsed();
        let improved = self.improve(solver, graph);
        // What the attempt cost is noted even if a limit has stopped it.
        let stats = solver.stats.bound.get_or_insert_default();
        stats.entries = solver.budget.entries;
        stats.time += solver.budget.elapsed() - began;
        let Some(bound) = improved? else { return Ok(None) };

        let space = graph.space();
        let mut at_start = Vec::new();
        bound.estimate(&space.words(std::iter::once(space.start())), &mut at_start);
        let offers = || self.prover.iter().flat_map(Prover::offers);
        stats.tables = offers().map(|offer| offer.tables).sum();
        stats.parts = offers().map(|offer| offer.summary.clone()).collect();
        stats.least_cost = match at_start[0] {
            DEAD => None,
            estimate => Some(u64::from(estimate) + solver.budget.head_start),
        };
        Ok(Some(bound))
    }

    /// A finder of routes through the level's abstraction, once that has been derived.
    pub fn router(&self) -> Option<TokenRouter> {
        let prover = self.prover.as_ref()?;
        prover.router(&self.level.rules.layout.packed(&self.level.start))
    }

    fn improve(
        &mut self,
        solver: &mut Solver,
        graph: &Frontier<Packed>,
    ) -> Result<Option<Arc<dyn Estimator>>, Limit> {
        self.due_at = NEVER;
        let Some(task) = self.level.task() else { return Ok(None) };
        let is_eager = solver.request.thresholds.is_eager;
        let new_prover = || Prover::new(task, self.level.state_work(), is_eager);
        let prover = self.prover.get_or_insert_with(new_prover);

        let space = graph.space();
        let samples = space.words(std::iter::once(space.start()).chain(graph.samples.states()));
        let progress = SearchProgress {
            samples: &samples,
            cost_to_double: graph.samples.cost_to_double(),
            bytes: graph.bytes(),
        };
        let improved = prover.improve(&progress, &mut solver.budget)?;
        solver.refutation = prover.refutation.take();
        self.due_at = prover.next_pause(solver.budget.states);
        Ok(improved)
    }
}
