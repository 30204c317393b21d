//! Greedy best-first search, which looks for any route and proves nothing of its cost.
//!
//! The states that seem nearest to a goal are expanded first. A guess can lead into a large region
//! with no way out, so every other state is drawn from a random level of guesses instead, which
//! planners call *type-based exploration*. With several guides, each has its own queue and turns.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;

use super::layers::{Expansion, Layer, Layers};
use super::space::{DEAD, Halt, StateId, StateSpace, Worker};
use super::state_set::StateSet;
use crate::base::limits::Limit;

/// A batch gets one more lane for each so many states that have been expanded. Narrow batches go
/// deep soonest, and wide ones take the least time for each state.
const STATES_PER_LANE: usize = 128;

/// A diving search starts to dive once so many states have been expanded. Dives give longer routes,
/// so the guesses have their chance first.
const TURNS_BEFORE_DIVING: usize = 2048;
/// From then on, one turn in so many is a dive's. It is odd, so that each queue gives up as many.
const TURNS_PER_DIVE: usize = 5;
/// A dive goes on up to this cost. Where moves can be undone it would never end.
const DIVE_DEPTH: u32 = 255;
/// A place in the queue of dives has the cost above so many bits of the guess.
const DIVE_GUESS_BITS: u32 = 24;

/// A space that can guess how far its states are from a goal.
pub trait Guide: StateSpace {
    /// How many guesses it makes of each state.
    fn guide_count(&self) -> usize {
        1
    }

    /// Appends the guesses of some states that have just been met, one state after another. A state
    /// whose first guess is `DEAD` is dropped. Returns the effort.
    fn guess(&self, worker: &mut Self::Worker, states: &[StateId], guesses: &mut Vec<u32>) -> u64;
}

/// A greedy search that is under way, or has ended. `search` drives it.
///
/// Each of its layers is what one batch has newly led to.
pub struct Greedy<S: Guide> {
    space: S,
    worker: S::Worker,
    /// How each state that has been met was first reached.
    origins: Vec<Option<Origin>>,
    expanded: StateSet,
    /// One for each guide.
    queues: Vec<GuessQueue>,
    /// The deepest states, and of those the best by the first guide. It lacks the early states.
    dives: Option<GuessQueue>,
    /// With one, a state's place in a queue is its cost so far and this many times its guess.
    weight: Option<f64>,
    /// The states of the current layer.
    fresh: Vec<StateId>,
    guesses: Vec<u32>,
    is_layer_expanded: bool,
    /// How many states have been taken from the queues.
    turn: usize,
    random: Rng,
    goal: Option<StateId>,
}

#[derive(Clone, Copy)]
struct Origin {
    /// The start is its own parent.
    parent: StateId,
    /// The cost of the route through the parent. It only orders states, so it may saturate.
    cost: u32,
}

/// States by their guess, each level in the order of arrival.
#[derive(Default)]
struct GuessQueue {
    levels: BTreeMap<u32, VecDeque<StateId>>,
    len: usize,
}

impl GuessQueue {
    fn push(&mut self, guess: u32, state: StateId) {
        self.levels.entry(guess).or_default().push_back(state);
        self.len += 1;
    }

    fn pop_best(&mut self) -> Option<StateId> {
        self.pop_from(0, VecDeque::pop_front)
    }

    fn pop_random(&mut self, random: &mut Rng) -> Option<StateId> {
        let least = *self.levels.first_key_value()?.0;
        let greatest = *self.levels.last_key_value()?.0;
        let guess = random.u32(least..=greatest);
        self.pop_from(guess, |level| {
            level.swap_remove_back(random.u32(..level.len() as u32) as usize)
        })
    }

    /// Takes a state from the first level whose guess is at least `least`.
    fn pop_from(
        &mut self,
        least: u32,
        take: impl FnOnce(&mut VecDeque<StateId>) -> Option<StateId>,
    ) -> Option<StateId> {
        let (&guess, level) = self.levels.range_mut(least..).next()?;
        let state = take(level);
        if level.is_empty() {
            self.levels.remove(&guess);
        }
        self.len -= 1;
        state
    }
}

impl<S: Guide> Greedy<S> {
    pub fn new(space: S) -> Self {
        let start = space.start();
        let mut origins = vec![None; space.id_limit()];
        origins[start as usize] = Some(Origin { parent: start, cost: 0 });
        Self {
            worker: space.worker(),
            origins,
            expanded: StateSet::default(),
            queues: (0..space.guide_count()).map(|_| GuessQueue::default()).collect(),
            dives: None,
            weight: None,
            fresh: vec![start],
            guesses: Vec::new(),
            is_layer_expanded: false,
            turn: 0,
            // The seed is fixed, so that runs repeat.
            random: Rng::with_seed(0),
            goal: None,
            space,
        }
    }

    /// A search that also goes depth-first. That ends a puzzle in which every move uses something
    /// up, however poor the guesses are.
    pub fn diving(space: S) -> Self {
        Self { dives: Some(GuessQueue::default()), ..Self::new(space) }
    }

    /// Weighted A*, which takes longer and finds cheaper routes the nearer that `weight` is to 1.
    pub fn weighted(space: S, weight: f64) -> Self {
        Self { weight: Some(weight), ..Self::new(space) }
    }

    pub fn space(&self) -> &S {
        &self.space
    }

    /// The states from the start to the goal, once the search is won.
    pub fn path(&self) -> Vec<StateId> {
        self.goal.map_or(Vec::new(), |goal| self.path_to(goal))
    }

    /// The states from the start to one that has been met.
    pub fn path_to(&self, end: StateId) -> Vec<StateId> {
        let parent_of =
            |&state: &StateId| Some(self.origin(state).parent).filter(|&it| it != state);
        let mut path: Vec<StateId> = std::iter::successors(Some(end), parent_of).collect();
        path.reverse();
        path
    }

    fn origin(&self, state: StateId) -> Origin {
        self.origins[state as usize].expect("the state has been met")
    }

    /// Puts the layer's states in the queues. Returns the effort.
    fn enqueue_fresh(&mut self) -> u64 {
        self.guesses.clear();
        let effort = self.space.guess(&mut self.worker, &self.fresh, &mut self.guesses);
        for (&state, guesses) in self.fresh.iter().zip(self.guesses.chunks_exact(self.queues.len()))
        {
            if guesses[0] == DEAD {
                continue;
            }
            let cost = self.origin(state).cost;
            if let Some(dives) = &mut self.dives
                && self.turn >= TURNS_BEFORE_DIVING
                && let Some(height) = DIVE_DEPTH.checked_sub(cost)
            {
                let guess = guesses[0].min((1 << DIVE_GUESS_BITS) - 1);
                dives.push(height << DIVE_GUESS_BITS | guess, state);
            }
            for (queue, &guess) in self.queues.iter_mut().zip(guesses) {
                let weighted =
                    |weight: f64| cost.saturating_add((weight * f64::from(guess)) as u32);
                queue.push(self.weight.map_or(guess, weighted), state);
            }
        }
        self.fresh.clear();
        effort
    }

    fn take_deepest(&mut self) -> Option<StateId> {
        let dives = self.dives.as_mut()?;
        std::iter::from_fn(|| dives.pop_best()).find(|&state| self.expanded.insert(state))
    }

    /// The next state to expand. Every state is in each guide's queue, so all are done if one of
    /// those is empty.
    fn take_next(&mut self) -> Option<StateId> {
        if self.turn.is_multiple_of(TURNS_PER_DIVE)
            && let Some(state) = self.take_deepest()
        {
            self.turn = self.turn.saturating_add(1);
            return Some(state);
        }
        let is_exploring = self.weight.is_none() && self.turn % 2 == 1;
        let guide = self.turn / 2 % self.queues.len();
        let queue = &mut self.queues[guide];
        self.turn = self.turn.saturating_add(1);
        loop {
            let state = if is_exploring {
                queue.pop_random(&mut self.random)?
            } else {
                queue.pop_best()?
            };
            if self.expanded.insert(state) {
                return Some(state);
            }
        }
    }

    /// Makes the next layer of the new successors of a batch. Returns the effort.
    fn expand_batch(&mut self, batch: &[StateId]) -> Result<u64, Halt> {
        let effort = self.space.expand_alone(&mut self.worker, batch)?;
        self.origins.resize(self.space.id_limit(), None);
        let moves = self.worker.moves();
        for (index, &to) in moves.to.iter().enumerate() {
            if self.origins[to as usize].is_none() {
                let parent = batch[usize::from(moves.from_lane[index])];
                let move_cost = u32::try_from(moves.cost[index]).unwrap_or(u32::MAX);
                let cost = self.origin(parent).cost.saturating_add(move_cost);
                self.origins[to as usize] = Some(Origin { parent, cost });
                self.fresh.push(to);
            }
        }
        Ok(effort + moves.to.len() as u64)
    }
}

impl<S: Guide> Layers for Greedy<S> {
    fn next_layer(&mut self) -> Option<Layer> {
        self.is_layer_expanded = false;
        let is_exhausted = self.fresh.is_empty() && self.queues.iter().any(|queue| queue.len == 0);
        (!is_exhausted).then_some(Layer { states: self.fresh.len() as u64, complete_to: None })
    }

    /// The cost that it gives is that of the route found, and at most `u32::MAX`.
    fn take_goals(&mut self) -> Result<Option<u64>, Limit> {
        for batch in self.fresh.chunks(self.space.batch_size()) {
            let test = self.space.test_goals(&mut self.worker, batch.iter().copied())?;
            if test.met != 0 {
                self.goal = Some(batch[test.met.trailing_zeros() as usize]);
                break;
            }
        }
        Ok(self.goal.map(|goal| self.origin(goal).cost.into()))
    }

    fn expand(&mut self) -> Expansion {
        if self.is_layer_expanded || self.goal.is_some() {
            return Expansion::Done;
        }
        self.is_layer_expanded = true;
        let guessing = self.enqueue_fresh();
        let size = self.space.batch_size().min(1 + self.turn / STATES_PER_LANE);
        let batch: Vec<StateId> = std::iter::from_fn(|| self.take_next()).take(size).collect();
        if batch.is_empty() {
            return Expansion::Some(guessing);
        }
        Expansion::of(self.expand_batch(&batch).map(|expanding| guessing + expanding))
    }

    fn bytes(&self) -> u64 {
        let queued: usize = self.queues.iter().chain(&self.dives).map(|queue| queue.len).sum();
        let lists = size_of_val(&self.origins[..]) + queued * size_of::<StateId>();
        lists as u64 + self.expanded.bytes() + self.space.bytes() + self.worker.bytes()
    }
}
