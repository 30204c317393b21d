//! Uniform-cost search over numbered states, cut into layers.
//!
//! A state is *settled* when its layer is formed, and its `Distance` is then final. Until then it
//! is *open*. Every edge that reaches it at that distance is kept, or can be found again, and with
//! them all best routes. Where it can, the search goes by cost alone, and counts moves only in its
//! last layer.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;

use super::budget::SearchBudget;
use super::exploration::{Exploration, ExplorationLog};
use super::layers::{Expansion, Layer, Layers};
use super::order::{Rank, Reached};
use super::pending::Pending;
use super::queue::Arrival;
use super::quota::LayerQuota;
use super::runner::{BatchRunner, ExpandError, Expanded, Goals, MOST_SHARED_EFFORT};
use super::samples::Samples;
use super::space::{Renumbering, StateId, StateSpace};
use super::state_set::StateSet;
use super::thin::ThinLayers;
use super::tight::{BestEdges, TightEdges};
use crate::base::costs::Costs;
use crate::base::limits::{Limit, ThreadPool};
use crate::base::processor::with_wide_vectors;
use crate::base::search_thresholds::SearchThresholds;

/// A search of a `StateSpace` that is under way, or has ended. `search` drives it.
pub struct Frontier<S: StateSpace> {
    runner: BatchRunner<S>,
    /// The threads wait here until the search is large enough for the runner to get them.
    thread_pool: Option<Arc<dyn ThreadPool>>,
    pending: Pending,
    settled: StateSet,
    settled_count: u64,
    tight: TightEdges,
    /// The states of the current layer, in the order of their ranks.
    layer: Vec<Reached>,
    /// The cost from which the ranks of the layer count.
    layer_cost: u64,
    /// How many states were settled in layers that cost less.
    settled_for_less: u64,
    /// How many states of the layer have been expanded.
    expanded: usize,
    /// Whether the search has paused before expanding the layer.
    is_suspended: bool,
    quota: LayerQuota,
    /// Where the search ended: the best goals, or the nearest states that may have a fault.
    ends: Vec<StateId>,
    is_at_fault: bool,
    pub samples: Samples,
    /// It is kept only if the search is to go on past the goal.
    log: Option<ExplorationLog>,
}

/// How far a search has got with the cost of its current layer.
pub struct LatestCost {
    pub cost: u64,
    /// How many states it has settled at that cost.
    pub states: u64,
    /// How many it has settled for less.
    pub states_before: u64,
}

/// What is left of an `exploring` frontier once its search has ended.
pub struct ExploredSpace<S: StateSpace> {
    pub space: S,
    /// The one worker that expanded every state.
    pub worker: S::Worker,
    pub found: Exploration,
}

impl<S: StateSpace> Frontier<S> {
    /// A search that ends at the best goal.
    pub fn new(
        space: S,
        thread_pool: Option<Arc<dyn ThreadPool>>,
        thresholds: SearchThresholds,
    ) -> Self {
        let mut tight = TightEdges::new(space.id_limit(), thresholds);
        Self {
            pending: Pending::at_start(&space, &mut tight),
            settled: StateSet::new(space.id_limit()),
            settled_count: 0,
            tight,
            layer: Vec::new(),
            layer_cost: 0,
            settled_for_less: 0,
            expanded: 0,
            is_suspended: false,
            quota: LayerQuota::unlimited(),
            ends: Vec::new(),
            is_at_fault: false,
            samples: Samples::default(),
            log: None,
            runner: BatchRunner::new(space, thresholds),
            thread_pool,
        }
    }

    /// A search on one thread, which ends only when every state has been seen.
    pub fn exploring(space: S) -> Self {
        // It neither shares its work nor drops an edge, so no threshold matters.
        let mut frontier = Self::new(space, None, SearchThresholds::USUAL);
        frontier.log = Some(ExplorationLog::default());
        // The distance of every state is wanted, not just those of the last layer.
        if let Pending::Queued(queue) = &mut frontier.pending {
            queue.counts_moves = true;
        }
        frontier
    }

    /// What the search of an `exploring` frontier has found.
    pub fn into_exploration(self) -> ExploredSpace<S> {
        let (space, worker) = self.runner.into_parts();
        let found = self.log.unwrap_or_default().finish(self.tight);
        ExploredSpace { space, worker, found }
    }

    pub fn space(&self) -> &S {
        &self.runner.space
    }

    /// Lets the space of a paused search give all states other numbers. The search goes on as if
    /// they had always had those.
    pub fn renumber(&mut self, change: impl FnOnce(&mut S) -> Renumbering<S::Worker>) {
        let Renumbering { new_ids, worker } = change(&mut self.runner.space);
        let id_limit = self.space().id_limit();
        self.runner.replace_workers(worker);
        self.pending.renumber(&new_ids, id_limit);
        self.settled.renumber(&new_ids, id_limit);
        self.tight.renumber(&new_ids, id_limit);
        self.quota.renumber(&new_ids, id_limit);
        self.samples.renumber(&new_ids);
        for reached in &mut self.layer {
            reached.state = new_ids[reached.state as usize];
        }
    }

    /// The numbers below this one do not depend on which thread met a state first.
    pub fn numbered_in_order(&self) -> u64 {
        self.runner.thresholds.numbered_in_order
    }

    /// The states of all layers so far, ascending.
    pub fn settled(&self) -> impl Iterator<Item = StateId> {
        self.settled.iter()
    }

    pub fn is_settled(&self, state: StateId) -> bool {
        self.settled.contains(state)
    }

    pub fn latest_cost(&self) -> LatestCost {
        LatestCost {
            cost: self.layer_cost,
            states: self.settled_count - self.settled_for_less,
            states_before: self.settled_for_less,
        }
    }

    /// Whether the search has ended at a fault. Then at least one of its ends has one.
    pub fn is_at_fault(&self) -> bool {
        self.is_at_fault
    }

    /// The edges of the best routes to where the search ended.
    pub fn best_edges(&mut self, budget: &mut SearchBudget) -> Result<BestEdges, Limit> {
        self.recover_edges(budget)?;
        Ok(self.tight.leading_to(&self.ends, self.space().id_limit()))
    }

    pub fn count_best_routes(&mut self, budget: &mut SearchBudget) -> Result<BigUint, Limit> {
        self.recover_edges(budget)?;
        let held = self.bytes();
        self.tight
            .count_routes_to(&self.ends, self.space().id_limit(), held, budget)
    }

    /// Finds again the tight edges that thin layers did not keep, as far as they lead to the ends.
    fn recover_edges(&mut self, budget: &mut SearchBudget) -> Result<(), Limit> {
        let held = self.bytes();
        if let Pending::Thin(thin) = &mut self.pending {
            let edges =
                thin.edges_to(&self.ends, &mut self.runner, &mut self.layer, held, budget)?;
            self.tight.extend(edges);
        }
        Ok(())
    }

    /// Puts the last layer in order by moves too, and starts it afresh. Returns false, and does
    /// nothing, if its ranks count moves already.
    fn break_ties(&mut self) -> bool {
        let Pending::Queued(queue) = &mut self.pending else { return false };
        if queue.counts_moves {
            return false;
        }
        queue.counts_moves = true;
        self.tight.break_ties(&mut self.layer, self.runner.space.id_limit());
        self.layer.sort_by_key(Reached::rank);
        self.expanded = 0;
        true
    }

    /// Drops the states of this rank and worse from the layer.
    fn cut_layer_at(&mut self, rank: Rank) {
        let better = self.layer.partition_point(|reached| reached.rank() < rank);
        self.layer.truncate(better);
    }

    /// Ends the search at a fault of this rank, unless a state before it has one too. Which state of
    /// one rank is met first depends on how the search ran, so all that may have a fault are kept.
    fn fail_at(&mut self, rank: Rank) {
        let first = self.layer.partition_point(|reached| reached.rank() < rank);
        let end = self.layer.partition_point(|reached| reached.rank() <= rank);
        self.ends = self.runner.suspects(&self.layer[first..end]);
        self.layer.truncate(first);
        self.is_at_fault = true;
    }

    /// Makes the next layer, and returns its cost.
    #[inline(always)]
    fn settle(&mut self) -> Option<u64> {
        let depth = if self.settled_count == 0 { 0 } else { self.layer_cost + 1 };
        self.pending
            .settle(depth, &mut self.tight, &mut self.settled, &mut self.layer)
    }

    /// Keeps the tight edges from filling the memory.
    fn economise(&mut self) {
        if self.tight.is_due_for_pruning() {
            // Every solution passes through the layer, or along an edge that is still queued.
            let layer = self.layer.iter().map(|reached| reached.state);
            let id_limit = self.runner.space.id_limit();
            match &self.pending {
                Pending::Tight { .. } => {
                    self.tight.prune(layer, id_limit);
                }
                Pending::Queued(queue) => {
                    self.tight.prune(layer.chain(queue.sources()), id_limit);
                }
                Pending::Thin(_) => {}
            }
        }
        let can_thin = matches!(self.pending, Pending::Tight { .. });
        if can_thin && self.tight.far_outnumber(self.settled_count) {
            self.pending = Pending::Thin(ThinLayers::default());
        }
    }

    /// The cost up to which every state has been settled, with the current layer.
    fn complete_to(&self) -> Option<u64> {
        let dearest = match self.layer.last() {
            Some(last) => last.rank.in_layer(self.layer_cost).cost,
            None => self.layer_cost,
        };
        // After a free move, a later layer has the same cost.
        let has_free_moves = self.space().costs() == Costs::AtLeast(0);
        if has_free_moves { dearest.checked_sub(1) } else { Some(dearest) }
    }

    /// Ends the search at the layer's best goals or its first faulty one, if it has either.
    /// Returns the cost of those goals.
    fn end_at(&mut self, goals: Goals) -> Option<u64> {
        // Only the first goals are best, and only errors before those count.
        let best = goals.met.first().map(Reached::rank);
        if let Some(best) = best {
            let best_goals = goals.met.iter().filter(|goal| goal.rank() == best);
            self.ends.extend(best_goals.map(|goal| goal.state));
            self.cut_layer_at(best);
        }
        if let Some(faulty) = goals.faulty
            && best.is_none_or(|best| faulty.rank() < best)
        {
            self.fail_at(faulty.rank);
        }
        best.map(|best| best.in_layer(self.layer_cost).cost)
    }

    /// Brings the count of the next layer's states up to date.
    #[inline(always)]
    fn update_quota(&mut self) {
        let id_limit = self.runner.space.id_limit();
        match &self.pending {
            Pending::Tight { first_new } => {
                let new_edges = &self.tight.edges[*first_new..];
                self.quota.update(new_edges, id_limit, |edge| Some(edge.to));
            }
            Pending::Thin(thin) => self.quota.update(thin.next(), id_limit, |&state| Some(state)),
            Pending::Queued(queue) => {
                let least_cost = self.layer[0].rank.in_layer(self.layer_cost).cost;
                let is_open = self.settled.lacks();
                let new_state = |arrival: &Arrival| Some(arrival.edge.to).filter(|&to| is_open(to));
                self.quota
                    .update(queue.certainly_next(least_cost), id_limit, new_state);
            }
        }
    }

    /// The part of the layer that may be expanded in one go.
    #[inline(always)]
    fn due(&self) -> Range<usize> {
        let mut count = self.layer.len() - self.expanded;
        // Threads take many batches at once, which must not lead far past the state limit.
        if self.quota.is_limited() && self.runner.thread_pool.is_some() {
            let effort = self.quota.spare().min(MOST_SHARED_EFFORT);
            count = count.min(self.runner.states_for(effort));
        }
        self.expanded..self.expanded + count
    }

    /// Expands some of the states that wait, and keeps the moves to open states.
    #[inline(always)]
    fn expand_some(&mut self) -> Result<Expanded, ExpandError> {
        let waiting = &self.layer[self.due()];
        let runner = &mut self.runner;
        let is_open = self.settled.lacks();
        let Some(log) = &mut self.log else {
            return match &mut self.pending {
                Pending::Tight { .. } => runner.expand(waiting, is_open, &mut self.tight),
                Pending::Thin(thin) => runner.expand(waiting, is_open, thin),
                Pending::Queued(queue) => runner.expand(waiting, is_open, &mut **queue),
            };
        };

        // An exploration logs the moves to settled states too.
        let mut moves = Vec::new();
        let expanded = runner.expand(waiting, |_| true, &mut moves);
        log.edges.extend(moves.iter().map(|transition| transition.edge()));
        let to_open = moves.into_iter().filter(|transition| is_open(transition.to));
        match &mut self.pending {
            Pending::Queued(queue) => queue.extend(to_open),
            Pending::Tight { .. } | Pending::Thin(_) => self.tight.extend(to_open),
        }
        expanded
    }
}

impl<S: StateSpace> Layers for Frontier<S> {
    fn next_layer(&mut self) -> Option<Layer> {
        if self.quota.is_exceeded() {
            return Some(Layer::TOO_LARGE);
        }
        self.quota.renew(u64::MAX);

        let cost = with_wide_vectors(
            #[inline(always)]
            || self.settle(),
        );
        if cost? > self.layer_cost {
            self.settled_for_less = self.settled_count;
        }
        self.layer_cost = cost?;
        self.expanded = 0;
        self.settled_count += self.layer.len() as u64;
        self.samples.take_from(&self.layer, self.layer_cost);

        // An exploration may be asked for the routes to any state, so it keeps every edge.
        if self.log.is_none() {
            self.economise();
        }
        if let Pending::Tight { first_new } = &mut self.pending {
            *first_new = self.tight.edges.len();
        }
        if self.settled_count >= self.numbered_in_order() && self.thread_pool.is_some() {
            self.runner.thread_pool = self.thread_pool.take();
        }
        Some(Layer { states: self.layer.len() as u64, complete_to: self.complete_to() })
    }

    fn take_goals(&mut self) -> Result<Option<u64>, Limit> {
        let goals = self.runner.find_goals(&self.layer)?;
        let is_last_layer = !goals.met.is_empty() || goals.faulty.is_some();
        if is_last_layer && self.break_ties() {
            // The ranks have changed, and with them the order of the goals.
            return self.take_goals();
        }
        let Some(log) = &mut self.log else { return Ok(self.end_at(goals)) };

        for &Reached { state, rank } in &self.layer {
            log.settle(state, rank.in_layer(self.layer_cost));
        }
        for goal in &goals.met {
            log.add_goal(goal.state);
        }
        // A solution ends at the goal, so nothing lies beyond one.
        self.layer.retain(|reached| !log.is_goal(reached.state));
        Ok(None)
    }

    fn limit_next_layer(&mut self, states: u64) {
        self.quota.renew(states);
    }

    fn suspend(&mut self) -> bool {
        // With a fault at hand, it is about to end.
        self.is_suspended = !self.is_at_fault;
        self.is_suspended
    }

    fn resume(&mut self) -> bool {
        std::mem::take(&mut self.is_suspended)
    }

    fn expand(&mut self) -> Expansion {
        if self.expanded == self.layer.len() {
            return if self.is_at_fault { Expansion::Fault } else { Expansion::Done };
        }
        if self.quota.is_exceeded() {
            return Expansion::Done;
        }

        let expanded = self.expand_some();
        // Threads may run ahead to an error that one thread would not reach within the state
        // limit. So the same states are expanded again, batch by batch.
        if expanded.is_err() && self.quota.is_limited() && self.runner.thread_pool.is_some() {
            self.runner.thread_pool = None;
            return Expansion::Some(0);
        }
        match expanded {
            Ok(Expanded { states, effort }) => {
                self.expanded += states;
                if self.quota.is_limited() {
                    self.update_quota();
                }
                Expansion::Some(effort)
            }
            Err(ExpandError::Stopped(limit)) => Expansion::Stopped(limit),
            // Another state of the layer may have an error after fewer moves.
            Err(ExpandError::Fault(_) | ExpandError::Horizon) if self.break_ties() => {
                Expansion::Some(0)
            }
            Err(ExpandError::Horizon) => Expansion::Horizon,
            Err(ExpandError::Fault(faulty)) => {
                self.fail_at(faulty.rank);
                Expansion::Fault
            }
        }
    }

    fn bytes(&self) -> u64 {
        let lists = size_of_val(&self.tight.edges[..]) + size_of_val(&self.layer[..]);
        // Retracing a route needs a second set of states.
        let sets = 2 * self.settled.bytes();
        let pending = self.pending.bytes(&self.tight, &self.layer);
        let log = self.log.as_ref().map_or(0, ExplorationLog::bytes);
        lists as u64 + sets + self.runner.bytes() + pending + self.quota.bytes() + log
    }
}
