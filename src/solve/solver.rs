//! What is the same whichever storage a level is solved on: running the search, and turning its
//! verdict into an outcome that the evaluator has checked.

use super::answer::{Demand, Found, Outcome, Request, Solution, Stats};
use super::dead_end::DeadEnd;
use super::fault;
use super::leave::leave;
use crate::base::limits::Limit;
use crate::base::processor::with_wide_vectors;
use crate::language::eval::{Replay, World};
use crate::language::model::{Route, State};
use crate::prove::Refutation;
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
    /// The cheapest route that has been found to win.
    pub known: Option<Route>,
    /// Is told of each such route, if the user is watching them get cheaper.
    pub on_route: Option<&'w dyn Fn(&Route)>,
    /// The invariants that have ended the search, if any have.
    pub refutation: Option<Refutation>,
}

impl<'w> Solver<'w> {
    /// A replay that stands where the search starts.
    pub fn replay_from_start(&self) -> Replay<'w, 'w> {
        leave(self.world, self.from).unwrap_or_else(|_| unreachable!("the search has started"))
    }

    /// What the known route costs, not counting the head start.
    pub fn cost_to_beat(&self) -> Option<u64> {
        self.known.as_ref().map(|route| route.cost - self.budget.head_start)
    }

    /// Keeps a route that is cheaper than any before it.
    pub fn note_route(&mut self, route: Route) {
        self.budget.limits.status.report_route((&route).into());
        self.budget.keeps_time_back = false;
        if let Some(on_route) = self.on_route {
            on_route(&route);
        }
        self.known = Some(route);
    }

    /// Rules out the costs below the latest bound's estimate of the start.
    pub fn rule_out_by_bound(&mut self) {
        if let Some(least_cost) = self.stats.bound.as_ref().and_then(|bound| bound.least_cost) {
            self.budget.raise_least_cost(least_cost - self.budget.head_start);
        }
    }

    /// Whether the known route is proved to be as good as is demanded. The first best route is not
    /// known by its cost, so only the search can give that.
    pub fn is_satisfied(&self) -> bool {
        let Some(route) = &self.known else { return false };
        let least_cost = self.budget.least_cost().saturating_add(self.budget.head_start);
        match self.request.demand {
            Demand::Best => false,
            Demand::Within(factor) => is_within(route.cost, least_cost, factor),
            Demand::Any => true,
        }
    }

    /// The outcome with the known route, if that is good enough.
    pub fn settle_for_known_route(&mut self) -> Option<Outcome> {
        if !self.is_satisfied() {
            return None;
        }
        let is_best = self.cost_to_beat() == Some(self.budget.least_cost());
        let route = self.known.take()?;
        Some(if is_best {
            Outcome::Solved(Solution { cost: route.cost, route, ..Solution::default() })
        } else {
            Outcome::Found(Found { route, ruled_out: self.budget.ruled_out() })
        })
    }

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
        // One that merges twins has seen just one of each, and so not every cell that can be reached.
        if was_bounded || self.stats.symmetry.summary.is_some() {
            return Some(Box::default());
        }
        Some(Box::new(DeadEnd::survey(self.world, graph, self.budget.limits)))
    }
}

/// Whether `cost` is at most `factor` times `least_cost`. The excess is what is compared, so that
/// no rounding of two huge costs can pass for a proof that they are equal.
fn is_within(cost: u64, least_cost: u64, factor: f64) -> bool {
    cost.saturating_sub(least_cost) as f64 <= (factor - 1.0) * least_cost as f64
}
