//! What is the same whichever storage a level is solved on: running the search, and turning its
//! verdict into an outcome that the evaluator has checked.

use super::answer::{Outcome, Request, Solution, Stats};
use super::dead_end::DeadEnd;
use super::fault;
use crate::base::limits::Limit;
use crate::base::processor::with_wide_vectors;
use crate::language::eval::{Replay, World};
use crate::language::model::State;
use crate::search::Searched;
use crate::search::algorithm::{Layers, SearchBudget, Verdict, search};

/// One question about a level, and what answering it has used so far.
pub struct Solver<'w> {
    pub world: &'w World<'w>,
    /// The state that routes start from, before the step of `start ... leaving`.
    pub from: &'w State,
    pub request: Request,
    pub budget: SearchBudget<'w>,
    pub stats: Stats,
}

impl Solver<'_> {
    /// Runs a search until it ends or pauses.
    pub fn search(&mut self, graph: &mut impl Layers) -> Result<Verdict, Limit> {
        let verdict = with_wide_vectors(
            #[inline(always)]
            || search(graph, &mut self.budget),
        );
        self.stats.bytes = graph.bytes();
        verdict
    }

    /// The outcome of a search that has ended. `replay` stands where that search started.
    pub fn conclude(
        &mut self,
        verdict: Verdict,
        graph: &mut impl Searched,
        mut replay: Replay,
    ) -> Result<Outcome, Limit> {
        match verdict {
            Verdict::Won(cost) => self.solution(cost, graph, replay),
            Verdict::Exhausted => Ok(Outcome::Unsolvable(self.explanation(graph))),
            Verdict::Fault => {
                // The search only notices an error. The evaluator finds it again, and words it.
                graph.retrace(&mut replay, &mut self.budget)?;
                Ok(Outcome::Error(Box::new(fault::find(replay))))
            }
            Verdict::Paused | Verdict::Horizon => unreachable!("such a search has not ended"),
        }
    }

    /// The outcome of a search that has found a goal at `search_cost`.
    fn solution(
        &mut self,
        search_cost: u64,
        graph: &mut impl Searched,
        mut replay: Replay,
    ) -> Result<Outcome, Limit> {
        // Costs saturate, so the greatest stands for any that is too great.
        let cost = search_cost.saturating_add(replay.route.cost);
        if cost == u64::MAX {
            return Ok(Outcome::Error(Box::new(fault::cost_overflow(self.world.level))));
        }
        if !self.request.route {
            return Ok(Outcome::Solved(Solution { cost, ..Solution::default() }));
        }

        graph.retrace(&mut replay, &mut self.budget)?;
        assert!(
            replay.route.cost == cost && replay.machine.is_goal(&replay.state) == Ok(true),
            "the evaluator must agree with the search"
        );
        Ok(Outcome::Solved(Solution { cost, route: replay.route, ..Solution::default() }))
    }

    /// Why a search has found no goal, if that was asked for.
    fn explanation(&self, graph: &impl Searched) -> Option<Box<DeadEnd>> {
        if !self.request.explanation {
            return None;
        }
        // A search under a bound passes over dead states, so those that it saw would mislead.
        let was_bounded = self.stats.bound.as_ref().is_some_and(|bound| !bound.parts.is_empty());
        if was_bounded {
            return Some(Box::default());
        }
        Some(Box::new(DeadEnd::survey(self.world, graph, self.budget.limits)))
    }
}
