//! The moves of some states of a space, kept so that they can be followed again and again.

use std::ops::Range;

use super::budget::SearchBudget;
use super::frontier::Frontier;
use super::layers::{Verdict, search};
use super::space::{BatchMoves, GoalTest, Halt, StateId, StateSpace, Worker};
use super::state_set::StateSet;
use crate::base::costs::Costs;
use crate::base::limits::Limit;
use crate::base::search_thresholds::SearchThresholds;

/// A space, and the part of its graph that has been expanded. That part is a space itself.
pub struct MoveCache<S: StateSpace> {
    space: S,
    worker: S::Worker,
    known: KnownMoves,
    /// A dearer move is not kept.
    most_cost: u64,
    /// The places of the last batch's moves, in the order of their lanes.
    by_lane: Vec<u32>,
}

/// An explicit graph, as adjacency lists.
struct KnownMoves {
    start: StateId,
    /// For each state, where its moves are in `to` and `costs`.
    spans: Vec<Range<u32>>,
    to: Vec<StateId>,
    costs: Vec<u64>,
    expanded: StateSet,
    /// Those of the expanded states that are goals.
    goals: StateSet,
}

/// A move out of an expanded state.
#[derive(Clone, Copy)]
pub struct CachedMove {
    pub to: StateId,
    pub cost: u64,
}

/// The states of a route, the start first, and what its moves cost.
pub struct StatePath {
    pub states: Vec<StateId>,
    pub cost: u64,
}

impl<S: StateSpace> MoveCache<S> {
    pub fn new(space: S, most_cost: u64) -> Self {
        let known = KnownMoves {
            start: space.start(),
            spans: vec![0..0; space.id_limit()],
            to: Vec::new(),
            costs: Vec::new(),
            expanded: StateSet::default(),
            goals: StateSet::default(),
        };
        Self { worker: space.worker(), space, known, most_cost, by_lane: Vec::new() }
    }

    pub fn space(&self) -> &S {
        &self.space
    }

    pub fn is_expanded(&self, state: StateId) -> bool {
        self.known.expanded.contains(state)
    }

    /// Whether an expanded state is a goal.
    pub fn is_goal(&self, state: StateId) -> bool {
        self.known.goals.contains(state)
    }

    /// The moves of a state, in the order in which the space gave them. A goal has none.
    pub fn moves(
        &self,
        state: StateId,
    ) -> impl DoubleEndedIterator<Item = CachedMove> + ExactSizeIterator {
        self.known.moves(state)
    }

    /// Tests and expands a batch of states, none of which has been expanded. Returns the effort.
    pub fn expand(&mut self, batch: &[StateId]) -> Result<u64, Halt> {
        let test = self.space.test_goals(&mut self.worker, batch.iter().copied());
        let GoalTest { met, faulty } = test.map_err(Halt::Stopped)?;
        if faulty != 0 {
            return Err(Halt::Fault { lane: faulty.trailing_zeros() as usize });
        }
        // A solution ends at the goal, so neither the moves nor the errors beyond one count.
        let mut onward = Vec::with_capacity(batch.len());
        for (lane, &state) in batch.iter().enumerate() {
            self.known.expanded.insert(state);
            if met >> lane & 1 == 1 {
                self.known.goals.insert(state);
            } else {
                onward.push(state);
            }
        }
        if onward.is_empty() {
            return Ok(1);
        }
        let effort = self.space.expand_alone(&mut self.worker, &onward)?;
        self.keep_moves(&onward)?;
        Ok(effort + self.by_lane.len() as u64)
    }

    /// Keeps the moves that the worker has found for a batch.
    fn keep_moves(&mut self, batch: &[StateId]) -> Result<(), Halt> {
        let Self { known, by_lane, .. } = self;
        let moves = self.worker.moves();
        if u32::try_from(known.to.len() + moves.to.len()).is_err() {
            return Err(Halt::Stopped(Limit::Memory));
        }
        known.spans.resize(self.space.id_limit(), 0..0);
        by_lane.clear();
        let indexes = 0..moves.to.len() as u32;
        by_lane.extend(indexes.filter(|&index| moves.cost[index as usize] <= self.most_cost));
        let lane_of = |&index: &u32| usize::from(moves.from_lane[index as usize]);
        by_lane.sort_by_key(lane_of);

        for of_one_state in by_lane.chunk_by(|a, b| lane_of(a) == lane_of(b)) {
            let first = known.to.len() as u32;
            for &index in of_one_state {
                known.to.push(moves.to[index as usize]);
                known.costs.push(moves.cost[index as usize]);
            }
            let state = batch[lane_of(&of_one_state[0])];
            known.spans[state as usize] = first..known.to.len() as u32;
        }
        Ok(())
    }

    /// The best route to a goal that keeps to expanded states.
    pub fn best_path(&self, budget: &mut SearchBudget) -> Result<Option<StatePath>, Limit> {
        budget.apart(self.bytes(), |budget| {
            let mut graph = Frontier::new(&self.known, None, SearchThresholds::USUAL);
            let Verdict::Won(cost) = search(&mut graph, budget)? else { return Ok(None) };
            let edges = graph.best_edges(budget)?;
            let next = |&state: &StateId| edges.leaving(state).next();
            let states = std::iter::successors(Some(self.known.start), next).collect();
            Ok(Some(StatePath { states, cost }))
        })
    }

    pub fn bytes(&self) -> u64 {
        let KnownMoves { spans, to, costs, expanded, .. } = &self.known;
        let lists = size_of_val(&spans[..]) + size_of_val(&to[..]) + size_of_val(&costs[..]);
        lists as u64 + expanded.bytes() + self.space.bytes() + self.worker.bytes()
    }
}

impl KnownMoves {
    fn moves(
        &self,
        state: StateId,
    ) -> impl DoubleEndedIterator<Item = CachedMove> + ExactSizeIterator {
        let span = self.spans[state as usize].clone();
        span.map(|at| CachedMove { to: self.to[at as usize], cost: self.costs[at as usize] })
    }
}

/// The known moves of a batch.
#[derive(Default)]
struct CopiedMoves {
    lanes: Vec<u8>,
    to: Vec<StateId>,
    costs: Vec<u64>,
}

impl Worker for CopiedMoves {
    fn moves(&self) -> BatchMoves<'_> {
        BatchMoves { from_lane: &self.lanes, to: &self.to, cost: &self.costs }
    }
}

impl StateSpace for &KnownMoves {
    type Worker = CopiedMoves;

    fn worker(&self) -> CopiedMoves {
        CopiedMoves::default()
    }

    fn start(&self) -> StateId {
        self.start
    }

    fn id_limit(&self) -> usize {
        self.spans.len()
    }

    fn costs(&self) -> Costs {
        Costs::AtLeast(0)
    }

    fn batch_size(&self) -> usize {
        u64::BITS as usize
    }

    fn test_goals(
        &self,
        _: &mut CopiedMoves,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<GoalTest, Limit> {
        let flags = batch.map(|state| u64::from(self.goals.contains(state)));
        let met = flags.enumerate().map(|(lane, flag)| flag << lane).sum();
        Ok(GoalTest { met, faulty: 0 })
    }

    fn suspects(&self, _: &mut CopiedMoves, _: impl Iterator<Item = StateId>) -> u64 {
        0
    }

    fn expand(
        &self,
        worker: &mut CopiedMoves,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<u64, Halt> {
        worker.lanes.clear();
        worker.to.clear();
        worker.costs.clear();
        for (lane, state) in batch.enumerate() {
            for known in self.moves(state).filter(|known| self.expanded.contains(known.to)) {
                worker.lanes.push(lane as u8);
                worker.to.push(known.to);
                worker.costs.push(known.cost);
            }
        }
        Ok(1 + worker.to.len() as u64)
    }

    /// The cache counts its own memory, and nothing grows during a search.
    fn bytes(&self) -> u64 {
        0
    }
}
