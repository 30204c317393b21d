//! Turns a suggested route into true moves, and shortens it by searching its neighbourhood.
//!
//! The states near the route are expanded, nearest first, and the best route through all of those
//! takes its place. Planners call this *plan neighbourhood graph search*.

use std::collections::VecDeque;

use crate::base::limits::Limit;
use crate::language::eval::Replay;
use crate::language::model::Route;
use crate::search::algorithm::{
    BestEdges, Halt, MoveCache, SearchBudget, StateId, StatePath, StateSet, StateSpace,
};
use crate::search::{Packed, Routes};

/// The first neighbourhood has so many states for each of the route's.
const FIRST_WIDTH: u64 = 8;

/// A route that is only thought to win.
pub trait Suggestion {
    fn steps(&self) -> usize;

    /// Whether a packed state may come after the move with this number, counted from 0.
    fn fits(&self, step: usize, state: &[u64]) -> bool;
}

/// The words of each state after the start.
impl Suggestion for Vec<Vec<u64>> {
    fn steps(&self) -> usize {
        self.len()
    }

    fn fits(&self, step: usize, state: &[u64]) -> bool {
        self[step] == state
    }
}

/// A route that wins, and the states around it.
pub struct Neighbourhood<'w> {
    cache: MoveCache<Packed<'w, 'w>>,
    path: StatePath,
    /// How many states have been expanded.
    pub states: u64,
    /// How many more the next round may expand.
    round_size: u64,
    /// Whether it can grow no more: every state is in it, or one has an error in the rules.
    is_closed: bool,
}

impl<'w> Neighbourhood<'w> {
    /// Follows a suggestion from the start of a space. `None` if it does not win after all.
    pub fn along(
        suggestion: &dyn Suggestion,
        space: Packed<'w, 'w>,
        budget: &mut SearchBudget,
    ) -> Result<Option<Self>, Limit> {
        let mut here = space.start();
        let mut cache = MoveCache::new(space, u64::MAX);
        for step in 0..=suggestion.steps() {
            if !cache.is_expanded(here) && !expand(&mut cache, &[here], budget)? {
                return Ok(None);
            }
            if cache.is_goal(here) || step == suggestion.steps() {
                break;
            }
            let fits =
                |&to: &StateId| suggestion.fits(step, &cache.space().words([to].into_iter()));
            let Some(next) = cache.moves(here).map(|known| known.to).find(fits) else {
                return Ok(None);
            };
            here = next;
        }
        let Some(path) = cache.best_path(budget)? else { return Ok(None) };
        let states = path.states.len() as u64;
        Ok(Some(Self { cache, path, states, round_size: states * FIRST_WIDTH, is_closed: false }))
    }

    pub fn cost(&self) -> u64 {
        self.path.cost
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn bytes(&self) -> u64 {
        self.cache.bytes()
    }

    /// Widens the neighbourhood by one round, unless it would then have more than `most_states`.
    /// Says whether it did.
    pub fn widen(&mut self, most_states: u64, budget: &mut SearchBudget) -> Result<bool, Limit> {
        if self.is_closed || self.states + self.round_size > most_states {
            return Ok(false);
        }
        self.expand_nearest(budget)?;
        if let Some(path) = self.cache.best_path(budget)?
            && path.cost < self.path.cost
        {
            self.path = path;
        }
        // Each round searches the whole neighbourhood again, so the rounds must grow with it.
        self.round_size = self.round_size.max(self.states / 2);
        Ok(true)
    }

    /// Expands as many as a round allows of the states that are fewest moves from the route.
    fn expand_nearest(&mut self, budget: &mut SearchBudget) -> Result<(), Limit> {
        let mut waiting = VecDeque::from(self.path.states.clone());
        let mut met = StateSet::of(waiting.iter().copied(), self.cache.space().id_limit());
        let end = self.states + self.round_size;
        while self.states < end && !self.is_closed {
            let size = self.cache.space().batch_size().min(waiting.len());
            let nearest: Vec<StateId> = waiting.drain(..size).collect();
            let mut batch = nearest.clone();
            batch.retain(|&state| !self.cache.is_expanded(state));
            self.states += batch.len() as u64;
            self.is_closed = nearest.is_empty()
                || !batch.is_empty() && !expand(&mut self.cache, &batch, budget)?;
            let successors = nearest.iter().flat_map(|&state| self.cache.moves(state));
            waiting.extend(successors.map(|known| known.to).filter(|&to| met.insert(to)));
        }
        Ok(())
    }

    /// The moves of the route, as the evaluator makes them. `replay` stands at the space's start.
    pub fn route(&self, mut replay: Replay) -> Option<Route> {
        // Costs saturate, so the greatest stands for any that is too great.
        let cost = replay
            .route
            .cost
            .checked_add(self.path.cost)
            .filter(|&cost| cost < u64::MAX)?;
        let edges = BestEdges::along(&self.path.states);
        Routes::along(edges, self.cache.space()).follow_first(&mut replay);
        let wins = replay.machine.is_goal(&replay.state) == Ok(true);
        assert!(wins && replay.route.cost == cost, "the evaluator must agree with the search");
        Some(replay.route)
    }
}

/// Expands a batch, and says whether that met neither an error nor the end of a timeline.
fn expand(
    cache: &mut MoveCache<Packed>,
    batch: &[StateId],
    budget: &mut SearchBudget,
) -> Result<bool, Limit> {
    match cache.expand(batch) {
        Ok(effort) => budget.spend(effort, || cache.bytes()).map(|()| true),
        Err(Halt::Stopped(limit)) => Err(limit),
        Err(Halt::Fault { .. } | Halt::Horizon | Halt::Full) => Ok(false),
    }
}
