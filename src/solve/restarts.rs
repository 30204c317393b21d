//! Runs a search of packed states, and begins it again whenever it has earned a better way to run.
//!
//! Most searches are small, so each starts blind, and pays for nothing that it may not need. It
//! pauses now and then. At a pause it may get a much better bound (`proving`), a symmetry
//! (`merging`) or a denser index (`indexing`), and it gives turns to a depth-first `probe` and to the
//! `finding` of any route.

use std::sync::Arc;

use super::answer::Outcome;
use super::compiled_level::CompiledLevel;
use super::finding::{Finding, FindingSchedule};
use super::indexing::{IndexReviews, NEVER};
use super::merging::Merging;
use super::probe::{Probing, can_probe};
use super::proving::Proving;
use super::solver::Solver;
use crate::base::limits::Limit;
use crate::compile;
use crate::search::algorithm::{Frontier, Layers, Verdict};
use crate::search::{Estimator, Indexing, Packed};

/// Under a bound, the search pauses for the probe each time that its states have grown by one part
/// in so many.
const GROWTH_BETWEEN_PROBES: u64 = 8;

/// How the work on a compiled level has ended.
pub enum SearchEnd<'w> {
    /// The search has come to a verdict, which is never `Verdict::Paused`.
    Searched { graph: Box<Frontier<Packed<'w, 'w>>>, verdict: Verdict },
    /// The level was decided at a pause.
    Decided(Outcome),
}

/// What a search does after a pause.
enum AfterPause {
    GoOn,
    Restart(Indexing),
    End(Outcome),
}

/// All that has a turn at the pauses of a search.
struct Pauses<'c, 'w> {
    level: &'c CompiledLevel<'w>,
    reviews: IndexReviews,
    proving: Proving<'c, 'w>,
    merging: Merging<'c, 'w>,
    /// The bound that the search runs under.
    bound: Option<Arc<dyn Estimator>>,
    /// There is none without a bound.
    probing: Option<Probing<'w>>,
    finding: Finding<'c, 'w>,
    schedule: FindingSchedule,
}

pub fn search_with_restarts<'w>(
    solver: &mut Solver<'w>,
    level: &CompiledLevel<'w>,
) -> Result<SearchEnd<'w>, Limit> {
    let thresholds = solver.request.thresholds;
    let direct_at = compile::states_until_dense(solver.world, &level.rules.layout, thresholds);
    let mut pauses = Pauses {
        level,
        reviews: IndexReviews::new(direct_at, thresholds.search),
        proving: Proving::new(level, solver),
        merging: Merging::new(level, solver),
        bound: None,
        probing: None,
        finding: Finding::new(level),
        schedule: FindingSchedule::new(solver, level.state_work()),
    };
    let mut indexing = Indexing::Hashed;
    if direct_at == 0 {
        pauses.reviews.end();
        indexing = Indexing::Direct;
    }

    solver.budget.keeps_time_back = solver.request.fallback && solver.known.is_none();
    let ending = pauses.search(solver, indexing);
    solver.budget.bytes_beside = 0;
    if let Err(limit) = ending
        && solver.request.wants_some_route()
    {
        pauses.probing = None;
        let state_work = pauses.state_work();
        // The limit to report is the one that has ended the search, whatever ends this turn.
        _ = pauses
            .schedule
            .give_last_turn(&mut pauses.finding, solver, state_work, limit);
    }
    solver.budget.keeps_time_back = false;
    ending
}

impl<'w> Pauses<'_, 'w> {
    fn search(&mut self, solver: &mut Solver<'w>, first: Indexing) -> Result<SearchEnd<'w>, Limit> {
        let thread_pool = &solver.budget.limits.thread_pool;
        let thresholds = solver.request.thresholds.search;
        let level = self.level;
        let begin = |indexing| {
            Box::new(Frontier::new(level.space(indexing), thread_pool.clone(), thresholds))
        };
        let mut graph = begin(first);
        loop {
            solver.budget.pause_at = self.next_pause(solver.budget.states);
            solver.budget.bytes_beside =
                self.finding.bytes() + self.probing.as_ref().map_or(0, Probing::bytes);
            let searched = solver.search(&mut *graph);
            solver.budget.bytes_beside = 0;
            let after_pause = match searched {
                Ok(Verdict::Paused) => self.pause(solver, &mut graph)?,
                Ok(verdict) => return Ok(SearchEnd::Searched { graph, verdict }),
                Err(Limit::Memory) if graph.space().is_out_of_ids() => {
                    AfterPause::Restart(self.reviews.give_up_pages(solver.budget.states))
                }
                Err(limit) => {
                    let recovery = self.merging.recover(solver, &graph);
                    AfterPause::Restart(recovery.ok_or(limit)?)
                }
            };
            let indexing = match after_pause {
                AfterPause::GoOn => continue,
                AfterPause::Restart(indexing) => indexing,
                AfterPause::End(outcome) => return Ok(SearchEnd::Decided(outcome)),
            };
            match indexing {
                // The estimates of a bound need the table's numbers, and so do twins.
                Indexing::Guided(_) | Indexing::Merged { .. } => self.reviews.end(),
                // It will see the same states again, which must not count twice.
                Indexing::Direct | Indexing::Hashed => solver.budget.states = 0,
            }
            self.bound = indexing.bound().cloned();
            let may_probe = self.bound.is_some() && can_probe(solver, &level.rules);
            self.probing = may_probe.then(Probing::default);

            // The old graph is freed first, so that the two never take memory at once.
            drop(graph);
            graph = begin(indexing);
        }
    }

    fn next_pause(&self, states: u64) -> u64 {
        let probe_at = match self.probing {
            Some(_) => states + states / GROWTH_BETWEEN_PROBES + 1,
            None => NEVER,
        };
        let due = [
            self.reviews.due_at(),
            self.proving.due_at,
            self.merging.due_at,
            self.schedule.due_at,
            probe_at,
        ];
        due.into_iter().min().unwrap_or(NEVER)
    }

    /// The work that one state of the search takes.
    fn state_work(&self) -> u64 {
        self.level.state_work() + self.bound.as_ref().map_or(0, |bound| bound.effort())
    }

    fn pause(
        &mut self,
        solver: &mut Solver<'w>,
        graph: &mut Frontier<Packed<'w, 'w>>,
    ) -> Result<AfterPause, Limit> {
        if let Some(probing) = &mut self.probing
            && let Some(solution) = probing.take_turn(solver, graph)?
        {
            return Ok(AfterPause::End(Outcome::Solved(solution)));
        }

        let state_work = self.state_work();
        let better_bound = self.proving.look_for_bound(solver, graph)?;
        if let Some(bound) = &better_bound {
            self.finding.follow(bound.clone());
            solver.rule_out_by_bound();
        }

        self.finding.by_tokens.enlist(|| self.proving.router());
        self.schedule
            .give_turn(&mut self.finding, solver, state_work, graph.bytes())?;
        if let Some(outcome) = solver.settle_for_known_route() {
            return Ok(AfterPause::End(outcome));
        }

        let restart = self.merging.review(solver, graph, better_bound)?;
        self.proving.due_at = self.proving.due_at.max(self.merging.wants_no_bound_until());
        let restart = restart.or_else(|| self.reviews.review(graph, &mut solver.budget));
        Ok(restart.map_or(AfterPause::GoOn, AfterPause::Restart))
    }
}
