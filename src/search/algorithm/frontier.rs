//! Uniform-cost search over numbered states, cut into layers.
//!
//! A state is *settled* when its layer is formed, and its `Distance` is then final. Every edge that
//! reaches it at that distance is kept, or can be found again, and with them all best routes.
//! Where it can, the search goes by cost alone, and counts moves only in its last layer.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;

use super::budget::SearchBudget;
use super::exploration::{Exploration, Journal};
use super::layers::{Expansion, Layer, Layers};
use super::marks::Marks;
use super::queue::{Arrival, Queue};
use super::quota::Quota;
use super::runner::{BatchRunner, Expanded, Goals, MOST_SHARED, Setback};
use super::samples::Samples;
use super::space::{Edge, Rank, Reached, StateId, StateSpace};
use super::thin::ThinLayers;
use super::tight::{BestEdges, TightEdges};
use crate::base::bits::sift_into;
use crate::base::costs::Costs;
use crate::base::limits::{Limit, ThreadPool};
use crate::base::processor::with_wide_vectors;
use crate::base::search_thresholds::SearchThresholds;

pub struct Frontier<S: StateSpace> {
    runner: BatchRunner<S>,
    /// Until the search is large enough for the runner to get them.
    thread_pool: Option<Arc<dyn ThreadPool>>,
    pending: Pending,
    settled: Marks,
    count: u64,
    tight: TightEdges,
    /// In the order of their ranks.
    layer: Vec<Reached>,
    cost: u64,
    /// How many states of the layer have been expanded.
    expanded: usize,
    quota: Quota,
    /// Where the search ended: the best goals, or the nearest states that may have an error.
    ends: Vec<StateId>,
    is_at_fault: bool,
    pub samples: Samples,
    /// Kept if the search is to go on past the goal.
    journal: Option<Journal>,
}

/// Where the moves that leave a layer wait.
enum Pending {
    /// All moves cost 1, so all are tight. They follow this many older tight edges.
    Tight(usize),
    /// Likewise, but they are too many to keep.
    Thin(ThinLayers),
    Queued(Box<Queue>),
}

impl<S: StateSpace> Frontier<S> {
    /// For a search that ends at the best goal.
    pub fn new(
        space: S,
        thread_pool: Option<Arc<dyn ThreadPool>>,
        thresholds: SearchThresholds,
    ) -> Self {
        let mut tight = TightEdges::new(space.bound(), thresholds);
        let start = space.start();
        let pending = match space.costs() {
            Costs::AllOne => {
                tight.edges.push(Edge { from: start, to: start });
                Pending::Tight(0)
            }
            Costs::AtLeast(least) => {
                Pending::Queued(Queue::new(least, start, space.cost_of_starting()).into())
            }
        };
        Self {
            pending,
            settled: Marks::new(space.bound()),
            count: 0,
            tight,
            layer: Vec::new(),
            cost: 0,
            expanded: 0,
            quota: Quota::unlimited(),
            ends: Vec::new(),
            is_at_fault: false,
            samples: Samples::default(),
            journal: None,
            runner: BatchRunner::new(space, thresholds),
            thread_pool,
        }
    }

    /// For a search on one thread, which ends only when every state has been seen.
    pub fn exploring(space: S) -> Self {
        let mut frontier = Self {
            journal: Some(Journal::default()),
            ..Self::new(space, None, SearchThresholds::USUAL)
        };
        if let Pending::Queued(queue) = &mut frontier.pending {
            queue.counts_moves = true;
        }
        frontier
    }

    /// After the search of an `exploring` frontier.
    pub fn into_exploration(self) -> (S, S::Worker, Exploration) {
        let (space, worker) = self.runner.disband();
        (space, worker, self.journal.unwrap_or_default().finish(self.tight))
    }

    pub fn space(&self) -> &S {
        &self.runner.space
    }

    pub fn numbered_in_order(&self) -> u64 {
        self.runner.thresholds.numbered_in_order
    }

    pub fn settled(&self) -> impl Iterator<Item = StateId> {
        self.settled.iter()
    }

    /// Whether the search has ended at a fault. Then at least one of its ends has one.
    pub fn is_at_fault(&self) -> bool {
        self.is_at_fault
    }

    /// The best goals, or the nearest states that may have a fault.
    pub fn ends(&self) -> impl Iterator<Item = StateId> {
        self.ends.iter().copied()
    }

    /// Of the routes to where the search ended.
    pub fn best_edges(&mut self, budget: &mut SearchBudget) -> Result<BestEdges, Limit> {
        self.recover_edges(budget)?;
        Ok(self.tight.leading_to(&self.ends, self.space().bound()))
    }

    pub fn count_best_routes(&mut self, budget: &mut SearchBudget) -> Result<BigUint, Limit> {
        self.recover_edges(budget)?;
        let held = self.bytes();
        let mut spend = |effort, bytes| budget.spend(effort, || held + bytes);
        self.tight
            .count_routes_to(&self.ends, self.space().bound(), &mut spend)
    }

    fn recover_edges(&mut self, budget: &mut SearchBudget) -> Result<(), Limit> {
        let held = self.bytes();
        if let Pending::Thin(thin) = &mut self.pending {
            let mut spend = |effort, bytes| budget.spend(effort, || held + bytes);
            self.tight.extend(thin.edges_to(
                &self.ends,
                (&mut self.runner, &mut self.layer),
                &mut spend,
            )?);
        }
        Ok(())
    }

    /// For the last layer: puts it in order by moves too. Returns false if it already was.
    fn break_ties(&mut self) -> bool {
        let Pending::Queued(queue) = &mut self.pending else { return false };
        let is_due = !std::mem::replace(&mut queue.counts_moves, true);
        if is_due {
            self.tight.break_ties(&mut self.layer, self.runner.space.bound());
            self.layer.sort_by_key(|reached| reached.rank);
            self.expanded = 0;
        }
        is_due
    }

    /// Ends the search at a fault of this rank, unless a state before it has one too. Which state of
    /// one rank is met first depends on how the search ran, so all that may have a fault are kept.
    fn fail_at(&mut self, rank: Rank) {
        let first = self.layer.partition_point(|reached| { reached.rank } < rank);
        let end = self.layer.partition_point(|reached| { reached.rank } <= rank);
        self.ends = self.runner.suspects(&self.layer[first..end]);
        self.layer.truncate(first);
        self.is_at_fault = true;
    }

    /// Makes the next layer, and gives its cost.
    #[inline(always)]
    fn settle(&mut self) -> Option<u64> {
        let Self { pending, settled, tight, layer, .. } = self;
        let next_cost = self.cost + u64::from(self.count > 0);
        match pending {
            Pending::Tight(known) => {
                layer.clear();
                enter(&tight.edges[*known..], Rank::new(0, next_cost as u32), settled, layer);
            }
            Pending::Thin(thin) => {
                thin.advance(layer, Rank::new(0, next_cost as u32));
                for reached in layer.iter() {
                    _ = settled.mark(reached.state);
                }
            }
            Pending::Queued(queue) => {
                let (cost, wave) = queue.pop(settled.lacks())?;
                layer.clear();
                settle_wave(&wave, &mut tight.edges, settled, layer);
                queue.recycle(wave);
                return Some(cost);
            }
        }
        (!layer.is_empty()).then_some(next_cost)
    }

    /// Keeps the tight edges from filling the memory.
    fn economise(&mut self) {
        if self.tight.is_due_for_pruning() {
            let layer = self.layer.iter().map(|reached| reached.state);
            let bound = self.runner.space.bound();
            match &self.pending {
                Pending::Tight(_) => _ = self.tight.prune(layer, bound),
                Pending::Queued(queue) => _ = self.tight.prune(layer.chain(queue.sources()), bound),
                Pending::Thin(_) => {}
            }
        }
        if matches!(self.pending, Pending::Tight(_)) && self.tight.far_outnumber(self.count) {
            self.pending = Pending::Thin(ThinLayers::default());
        }
    }

    /// Brings the count of the next layer's states up to date.
    #[inline(always)]
    fn update_quota(&mut self) {
        let bound = self.runner.space.bound();
        match &self.pending {
            Pending::Tight(known) => {
                self.quota
                    .update(&self.tight.edges[*known..], bound, |edge| Some(edge.to));
            }
            Pending::Thin(thin) => self.quota.update(thin.next(), bound, |&state| Some(state)),
            Pending::Queued(queue) => {
                let least_cost = self.layer[0].rank.in_layer(self.cost).cost;
                let is_open = self.settled.lacks();
                let new_state = |arrival: &Arrival| Some(arrival.edge.to).filter(|&to| is_open(to));
                self.quota.update(queue.certainly_next(least_cost), bound, new_state);
            }
        }
    }

    /// The part of the layer that may be expanded in one go.
    #[inline(always)]
    fn due(&self) -> Range<usize> {
        let mut count = self.layer.len() - self.expanded;
        // Threads take many batches at once, which must not lead far past the state limit.
        if self.quota.is_limited() && self.runner.thread_pool.is_some() {
            count = count.min(self.runner.states_for(self.quota.spare().min(MOST_SHARED)));
        }
        self.expanded..self.expanded + count
    }

    /// Expands some of the states that wait, and keeps the moves to those that are not settled.
    #[inline(always)]
    fn expand_some(&mut self) -> Result<Expanded, Setback> {
        let waiting = &self.layer[self.due()];
        let runner = &mut self.runner;
        let is_open = self.settled.lacks();
        let Some(journal) = &mut self.journal else {
            return match &mut self.pending {
                Pending::Tight(_) => runner.expand(waiting, is_open, &mut self.tight),
                Pending::Thin(thin) => runner.expand(waiting, is_open, thin),
                Pending::Queued(queue) => runner.expand(waiting, is_open, &mut **queue),
            };
        };
        let mut steps = Vec::new();
        let expanded = runner.expand(waiting, |_| true, &mut steps);
        journal.edges.extend(steps.iter().map(|step| step.edge()));
        let open = steps.into_iter().filter(|step| is_open(step.to));
        match &mut self.pending {
            Pending::Queued(queue) => queue.extend(open),
            Pending::Tight(_) | Pending::Thin(_) => self.tight.extend(open),
        }
        expanded
    }
}

/// The best arrivals settle first, so a worse way to the same state is not tight.
#[inline(always)]
fn settle_wave(
    wave: &[Arrival],
    tight: &mut Vec<Edge>,
    settled: &mut Marks,
    layer: &mut Vec<Reached>,
) {
    for arrivals in wave.chunk_by(|a, b| a.rank == b.rank) {
        let known = tight.len();
        let is_open = settled.lacks();
        sift_into(arrivals, move |arrival| is_open(arrival.edge.to), |arrival| arrival.edge, tight);
        enter(&tight[known..], arrivals[0].rank, settled, layer);
    }
}

/// Adds to a layer the states that some edges enter, once each.
#[inline(always)]
fn enter(edges: &[Edge], rank: Rank, settled: &mut Marks, layer: &mut Vec<Reached>) {
    sift_into(edges, |edge| settled.mark(edge.to), |edge| Reached { state: edge.to, rank }, layer);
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
        self.cost = cost?;
        self.expanded = 0;
        self.count += self.layer.len() as u64;
        self.samples.take_from(&self.layer, self.cost);
        if self.journal.is_none() {
            self.economise();
        }
        if let Pending::Tight(known) = &mut self.pending {
            *known = self.tight.edges.len();
        }
        if self.count >= self.numbered_in_order() && self.thread_pool.is_some() {
            self.runner.thread_pool = self.thread_pool.take();
        }
        let dearest = self
            .layer
            .last()
            .map_or(self.cost, |last| last.rank.in_layer(self.cost).cost);
        // After a free move, a later layer has the same cost.
        let has_free_moves = self.space().costs() == Costs::AtLeast(0);
        let complete_to = dearest.checked_sub(has_free_moves.into());
        Some(Layer { states: self.layer.len() as u64, complete_to })
    }

    fn take_goals(&mut self) -> Result<Option<u64>, Limit> {
        let Goals { met, faulty } = self.runner.find_goals(&self.layer)?;
        if (!met.is_empty() || faulty.is_some()) && self.break_ties() {
            return self.take_goals();
        } else if let Some(journal) = &mut self.journal {
            for &Reached { state, rank } in &self.layer {
                journal.settle(state, rank.in_layer(self.cost));
            }
            for goal in met.iter() {
                journal.add_goal(goal.state);
            }
            // A solution ends at the goal, so nothing lies beyond one.
            self.layer.retain(|reached| !journal.is_goal(reached.state));
            return Ok(None);
        }
        // Only the first goals are best, and only errors before those count.
        let best = met.first().map(|goal| goal.rank);
        let is_before = |reached: &Reached| best.is_none_or(|best| { reached.rank } < best);
        self.ends.extend(
            met.iter()
                .filter(|goal| Some(goal.rank) == best)
                .map(|goal| goal.state),
        );
        self.layer.truncate(self.layer.partition_point(is_before));
        if let Some(faulty) = faulty.filter(is_before) {
            self.fail_at(faulty.rank);
        }
        Ok(best.map(|best| best.in_layer(self.cost).cost))
    }

    fn limit_next_layer(&mut self, states: u64) {
        self.quota.renew(states);
    }

    fn expand(&mut self) -> Expansion {
        if self.expanded == self.layer.len() {
            return if self.is_at_fault { Expansion::Fault } else { Expansion::Done };
        } else if self.quota.is_exceeded() {
            return Expansion::Done;
        }
        let expanded = self.expand_some();
        // Threads may run ahead to an error that one thread would not reach within the state
        // limit. So the same states are expanded again, batch by batch.
        if expanded.is_err() && self.quota.is_limited() && self.runner.thread_pool.take().is_some()
        {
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
            Err(Setback::Stopped(limit)) => Expansion::Stopped(limit),
            // Another state of the layer may have an error after fewer moves.
            Err(Setback::Fault(_)) if self.break_ties() => Expansion::Some(0),
            Err(Setback::Fault(faulty)) => {
                self.fail_at(faulty.rank);
                Expansion::Fault
            }
        }
    }

    fn bytes(&self) -> u64 {
        let pending = match &self.pending {
            // Each may become a state of the next layer, though few layers grow by much.
            Pending::Tight(known) => {
                let next = (self.tight.edges.len() - known).min(4 * self.layer.len());
                next.saturating_sub(self.layer.capacity()) as u64 * size_of::<Reached>() as u64
            }
            Pending::Thin(thin) => thin.bytes(),
            Pending::Queued(queue) => queue.bytes(),
        };
        let lists = size_of_val(&self.tight.edges[..]) + size_of_val(&self.layer[..]);
        // Retracing a route needs a second set of marks.
        (lists as u64 + 2 * self.settled.bytes() + self.runner.bytes() + pending)
            + self.quota.bytes()
            + self.journal.as_ref().map_or(0, Journal::bytes)
    }
}
