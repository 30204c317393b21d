//! Goes depth-first through a *plateau*: the states whose cost and estimate add up to the least
//! that a solution can still cost.
//!
//! A good bound leaves a plateau with very many best routes, and a search by layers sees all of
//! them before it comes to the first goal. This one only says whether a given state is on a best
//! route, and stops at the first proof of that. Its caller asks about each move in the order of the
//! tie-break, so the order in which it searches changes no answer.
//!
//! It needs every cheaper cost to be ruled out. A best route then reaches each of its states at the
//! least cost there is, so a state that is known to be had for less is passed over.

use super::layers::{Expansion, Layer, Layers};
use super::move_cache::{CachedMove, MoveCache};
use super::space::{StateId, StateSpace};
use super::state_set::StateSet;
use crate::base::limits::Limit;

/// The least reduced cost of a state that has not been reached.
const UNREACHED: u32 = u32::MAX;

/// A depth-first search of a space that has reduced costs, and no cycle that is free. `search`
/// drives it, and its verdict is on the start, or on the move that it was last asked about.
pub struct Plateau<S: StateSpace> {
    cache: MoveCache<S>,
    /// The most reduced cost that a route may have.
    most_spent: u32,
    /// For each state, the least reduced cost at which it has been reached.
    least_spent: Vec<u32>,
    /// The states from which there is no goal, if they are reached at `least_spent`.
    failed: StateSet,
    /// The states from which there is one.
    winning: StateSet,
    /// The route from the state in question to the one at hand.
    stack: Vec<Visit>,
    /// States that the search will soon come to, the first last. They fill its batches.
    upcoming: Vec<StateId>,
    /// The states of the current layer, which are yet to be expanded.
    batch: Vec<StateId>,
    /// How many failed states have been reached for less since the last layer. They count as states
    /// again, since all that follows them is searched again.
    reopened: u64,
    /// The effort since the last expansion.
    effort: u64,
}

/// A state on the route at hand.
struct Visit {
    state: StateId,
    spent: u32,
    /// How many of its moves have been followed.
    followed: usize,
}

/// So many steps are taken in a row at most, so that limits are noticed in time.
const MOST_STEPS: u64 = 1 << 12;

impl<S: StateSpace> Plateau<S> {
    /// Every route of less reduced cost than `most_spent` must be known not to win.
    pub fn new(space: S, most_spent: u32) -> Self {
        let start = space.start();
        let mut least_spent = vec![UNREACHED; space.id_limit()];
        least_spent[start as usize] = 0;
        Self {
            cache: MoveCache::new(space, most_spent.into()),
            most_spent,
            least_spent,
            failed: StateSet::default(),
            winning: StateSet::default(),
            stack: vec![Visit { state: start, spent: 0, followed: 0 }],
            upcoming: Vec::new(),
            batch: Vec::new(),
            reopened: 0,
            effort: 0,
        }
    }

    pub fn space(&self) -> &S {
        self.cache.space()
    }

    /// Whether a state that is on a best route ends it.
    pub fn is_goal(&self, state: StateId) -> bool {
        self.cache.is_goal(state)
    }

    /// Makes the next search say whether a best route goes on from `from`, which is on one, to `to`.
    /// What earlier searches have learnt is kept, so one that has paused soon gets back to its place.
    pub fn ask_about_move(&mut self, from: StateId, to: StateId) {
        let spent = self.least_spent[from as usize];
        let known = self.cache.moves(from).find(|known| known.to == to);
        let visit = known.and_then(|known| self.visit(spent, known));
        self.stack.clear();
        self.stack.extend(visit);
    }

    /// Notes that a move reaches a state. Returns its reduced cost so far, unless that is too much,
    /// or more than it has been had for.
    fn reach(&mut self, spent_before: u32, known: CachedMove) -> Option<u32> {
        let spent = u32::try_from(u64::from(spent_before) + known.cost).ok()?;
        let least = &mut self.least_spent[known.to as usize];
        if spent > self.most_spent || spent > *least {
            return None;
        }
        if spent < *least {
            *least = spent;
            self.reopened += u64::from(self.failed.contains(known.to));
            self.failed.remove(known.to);
        }
        Some(spent)
    }

    /// The visit that a move leads to, unless it is known to be in vain.
    fn visit(&mut self, spent_before: u32, known: CachedMove) -> Option<Visit> {
        let spent = self.reach(spent_before, known)?;
        let visit = Visit { state: known.to, spent, followed: 0 };
        (!self.failed.contains(known.to)).then_some(visit)
    }

    fn is_won(&self) -> bool {
        let wins = |state| self.winning.contains(state) || self.cache.is_goal(state);
        self.stack.last().is_some_and(|visit| wins(visit.state))
    }

    /// Follows the next move of the state at hand, or goes back if it has no more.
    fn step(&mut self) {
        let Some(visit) = self.stack.last_mut() else { return };
        let Visit { state, spent, followed } = *visit;
        visit.followed += 1;
        let next_move = self.cache.moves(state).nth(followed);
        if let Some(known) = next_move {
            let next = self.visit(spent, known);
            self.stack.extend(next);
            return;
        }
        self.stack.pop();
        // It may have been reached for less meanwhile, and may win from there.
        if self.least_spent[state as usize] == spent {
            self.failed.insert(state);
        }
    }

    /// A batch of the state that is needed now, and of those that will be needed next.
    fn fill_batch(&mut self, needed: StateId) {
        self.batch.push(needed);
        while self.batch.len() < self.space().batch_size()
            && let Some(state) = self.upcoming.pop()
        {
            if !self.cache.is_expanded(state) && !self.batch.contains(&state) {
                self.batch.push(state);
            }
        }
    }

    /// Notes the successors of a batch that has been expanded as upcoming.
    fn look_ahead(&mut self, batch: &[StateId]) {
        self.least_spent.resize(self.space().id_limit(), UNREACHED);
        let mut moves = Vec::new();
        for &state in batch.iter().rev() {
            let spent = self.least_spent[state as usize];
            moves.extend(self.cache.moves(state).rev());
            for known in moves.drain(..) {
                if self.reach(spent, known).is_some() && !self.cache.is_expanded(known.to) {
                    self.upcoming.push(known.to);
                }
            }
        }
    }
}

impl<S: StateSpace> Layers for Plateau<S> {
    /// A layer is the next batch to expand, which is empty if a goal is at hand.
    fn next_layer(&mut self) -> Option<Layer> {
        while !self.is_won() && self.effort < MOST_STEPS {
            let state = self.stack.last()?.state;
            if !self.cache.is_expanded(state) {
                self.fill_batch(state);
                break;
            }
            self.step();
            self.effort += 1;
        }
        let states = self.batch.len() as u64 + std::mem::take(&mut self.reopened);
        Some(Layer { states, complete_to: None })
    }

    /// The cost that it gives is the reduced one.
    fn take_goals(&mut self) -> Result<Option<u64>, Limit> {
        if !self.is_won() {
            return Ok(None);
        }
        for visit in self.stack.drain(..) {
            self.winning.insert(visit.state);
        }
        Ok(Some(self.most_spent.into()))
    }

    fn expand(&mut self) -> Expansion {
        if self.effort > 0 {
            return Expansion::Some(std::mem::take(&mut self.effort));
        }
        if self.batch.is_empty() {
            return Expansion::Done;
        }
        let batch = std::mem::take(&mut self.batch);
        let expanded = self.cache.expand(&batch);
        if expanded.is_ok() {
            self.look_ahead(&batch);
        }
        Expansion::of(expanded)
    }

    fn bytes(&self) -> u64 {
        let lists = size_of_val(&self.least_spent[..]) + size_of_val(&self.upcoming[..]);
        lists as u64 + self.failed.bytes() + self.winning.bytes() + self.cache.bytes()
    }
}
