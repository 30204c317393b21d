//! One search, from lowering to the replay of its route.

use std::sync::Arc;

use super::answer::{BoundStats, Outcome, Request, Solution, Stats, Storage};
use super::dead_end::DeadEnd;
use super::fault;
use super::listing::list;
use crate::base::limits::Limit;
use crate::base::processor::with_wide_vectors;
use crate::compile::Compiled;
use crate::compile::planes::PlaneRules;
use crate::compile::{self, Horizon};
use crate::language::eval::{Replay, World};
use crate::language::model::State;
use crate::prove::{PatternSelector, SearchProgress, stranded_piece};
use crate::search::algorithm::{Frontier, Layers, SearchBudget, StateSpace, Verdict, search};
use crate::search::planes::Planes;
use crate::search::{DEAD, Indexing, Packed, Routes, Searched};

pub struct Run<'r, 'm: 'r> {
    pub world: &'r World<'r>,
    pub from: &'r State,
    pub request: Request,
    pub budget: &'r mut SearchBudget<'m>,
    pub stats: &'r mut Stats,
}

impl<'r> Run<'r, '_> {
    pub fn lower(mut self, replay: Replay) -> Result<Outcome, Limit> {
        let world = self.world;
        let request = self.request;
        let needs_edges = request.count || request.list > 0;
        match (!needs_edges)
            .then(|| compile::planes(world, &replay.state, request.thresholds))
            .flatten()
        {
            Some(rules) if rules.modes.len() == 1 => self.on_planes::<1>(rules, replay),
            Some(rules) => self.on_planes::<4>(rules, replay),
            None => self.on_packed(replay, Horizon::First),
        }
    }

    fn on_planes<const L: usize>(
        &mut self,
        rules: PlaneRules,
        replay: Replay,
    ) -> Result<Outcome, Limit> {
        let modes = rules.modes.len();
        let mut planes = Planes::<L>::new(rules, self.request.route);
        self.stats.storage = Storage::Planes { bits: planes.bits_a_state(), modes };
        let verdict = self.search(&mut planes)?;
        self.conclude(verdict, &mut planes, replay)
    }

    fn on_packed(&mut self, replay: Replay, horizon: Horizon) -> Result<Outcome, Limit> {
        let world = self.world;
        let request = self.request;
        let start = replay.state.clone();
        let rules =
            compile::compile(world, &start, request.thresholds, horizon, self.budget.limits);
        self.stats.storage =
            Storage::Packed { bits: rules.layout.bits, is_compiled: rules.kernel.is_ok() };
        self.stats.slowness = rules
            .kernel
            .as_ref()
            .err()
            .and_then(|obstacle| obstacle.complaint(world.level));
        for why in self.stats.slowness.iter() {
            self.budget.limits.status.report_slowness(why);
        }
        let (mut graph, verdict) = self.search_with_bounds(&rules, &start)?;
        if let (Verdict::Fault, Some(timeline)) = (&verdict, &rules.layout.timeline)
            && rules.layout.is_at_horizon(&graph.space().words(graph.ends()))
        {
            drop(graph);
            self.budget.states = 0;
            return self.on_packed(replay, Horizon::Past(timeline));
        }
        let mut outcome = self.conclude(verdict, &mut graph, replay)?;
        match &mut outcome {
            Outcome::Solved(solution) => {
                if request.count {
                    solution.count = graph.count_best_routes(self.budget)?;
                }
                if request.list > 0 {
                    let mut routes = Routes::along(graph.best_edges(self.budget)?, graph.space());
                    solution.listed = list(
                        (world, self.from),
                        &mut routes,
                        request.list,
                        graph.bytes(),
                        self.budget,
                    )?;
                }
            }
            // Of a lone piece, the cells that it reaches say it all.
            Outcome::Unsolvable(Some(why)) if world.level.bodies.len() > 1 => {
                if let Some(task) = compile::factored_task(world, &rules.layout) {
                    why.stranded =
                        self.budget.aside(0, |budget| stranded_piece(&task, &start, budget));
                }
            }
            _ => {}
        }
        Ok(outcome)
    }

    /// Searches blind. It begins again once it can do without a hash table, and whenever a much
    /// better bound has been found.
    fn search_with_bounds(
        &mut self,
        rules: &Arc<Compiled>,
        start: &State,
    ) -> Result<(Frontier<Packed<'r, 'r>>, Verdict), Limit> {
        let world = self.world;
        let limits = self.budget.limits;
        let thresholds = self.request.thresholds;
        let begin = |indexing| {
            Frontier::new(
                Packed::new(world, rules.clone(), start, indexing, limits),
                limits.thread_pool.clone(),
                thresholds.search,
            )
        };
        let mut dense_at = compile::states_until_dense(world, &rules.layout);
        let mut graph = begin(if dense_at == 0 { Indexing::Direct } else { Indexing::Hashed });
        // A search that ends before its first pause pays nothing for bounds.
        let mut selector = None;
        let mut bound_at = if limits.is_blind { u64::MAX } else { thresholds.states_for_bounds };
        loop {
            let is_dense_next = (1..bound_at).contains(&dense_at);
            self.budget.pause_at = if is_dense_next { dense_at } else { bound_at };
            let indexing = match self.search(&mut graph)? {
                Verdict::Paused if is_dense_next => {
                    // It will see the same states again.
                    self.budget.states = 0;
                    Indexing::Direct
                }
                Verdict::Paused => {
                    let selector = selector.get_or_insert_with(|| self.pattern_selector(rules));
                    let guided = self.look_for_bound(selector, &graph)?;
                    bound_at = selector.next_pause(self.budget.states);
                    let Some(indexing) = guided else { continue };
                    indexing
                }
                verdict => return Ok((graph, verdict)),
            };
            // The old graph goes first.
            drop(graph);
            graph = begin(indexing);
            dense_at = u64::MAX;
        }
    }

    fn pattern_selector(&mut self, rules: &Compiled) -> PatternSelector {
        let began = self.budget.elapsed();
        let task = compile::factored_task(self.world, &rules.layout);
        self.stats.bound.get_or_insert_default().time += self.budget.elapsed() - began;
        PatternSelector::new(task, self.request.thresholds.is_eager)
    }

    /// Looks for a much better bound.
    fn look_for_bound(
        &mut self,
        selector: &mut PatternSelector,
        graph: &Frontier<Packed>,
    ) -> Result<Option<Indexing>, Limit> {
        let space = graph.space();
        let cost_to_double = graph.samples.cost_to_double();
        let samples = space.words([space.start()].into_iter().chain(graph.samples.states()));
        let progress = SearchProgress { samples: &samples, cost_to_double, bytes: graph.bytes() };
        let began = self.budget.elapsed();
        let improved = selector.improve(&progress, self.budget);
        let stats = self.stats.bound.get_or_insert(BoundStats::default());
        stats.entries = selector.entries_built;
        stats.time += self.budget.elapsed() - began;
        let Some(bound) = improved? else { return Ok(None) };
        let least = Some(bound.estimates(&space.words([space.start()].into_iter()))[0]);
        stats.tables = bound.databases().count();
        stats.least_cost = least
            .filter(|&least| least != DEAD)
            .map(|least| u64::from(least) + self.budget.head_start);
        Ok(Some(Indexing::Guided(bound)))
    }

    fn search(&mut self, graph: &mut impl Layers) -> Result<Verdict, Limit> {
        let verdict = with_wide_vectors(
            #[inline(always)]
            || search(graph, self.budget),
        );
        self.stats.bytes = graph.bytes();
        verdict
    }

    fn conclude(
        &mut self,
        verdict: Verdict,
        graph: &mut impl Searched,
        mut replay: Replay,
    ) -> Result<Outcome, Limit> {
        let cost = match verdict {
            Verdict::Won(cost) => cost.saturating_add(replay.route.cost),
            Verdict::Exhausted => {
                let explain = || {
                    if self.stats.bound.is_some_and(|bound| bound.tables > 0) {
                        DeadEnd::default()
                    } else {
                        DeadEnd::survey(self.world, graph, self.budget.limits)
                    }
                };
                return Ok(Outcome::Unsolvable(
                    self.request.explanation.then(explain).map(Box::new),
                ));
            }
            Verdict::Fault => {
                graph.retrace(&mut replay, self.budget)?;
                return Ok(Outcome::Error(fault::find(replay).into()));
            }
            Verdict::Paused => unreachable!("a search that pauses is resumed"),
        };
        if cost == u64::MAX {
            return Ok(Outcome::Error(fault::too_dear(self.world.level).into()));
        } else if !self.request.route {
            return Ok(Outcome::Solved(Solution { cost, ..Solution::default() }));
        }
        graph.retrace(&mut replay, self.budget)?;
        assert!(
            replay.route.cost == cost && replay.machine.is_goal(&replay.state) == Ok(true),
            "the evaluator must agree with the search"
        );
        Ok(Outcome::Solved(Solution { cost, route: replay.route, ..Solution::default() }))
    }
}
