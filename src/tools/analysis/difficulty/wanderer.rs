//! The model of a player, after Jarušek and Pelánek, "Difficulty Rating of Sokoban Puzzle" (2010).
//!
//! A move is *right* if it brings the goal nearer. The player picks moves at random, though never
//! straight back, and prefers the right ones more as the goal comes near. A move that leaves the
//! goal as far as it was is one move wasted. Any worse one begins a *detour*: the player wanders
//! on from there in the same way, and undoes it on picking a right move. A trap has no right move,
//! so there the player tries most ways on before undoing it.
//!
//! As each detour ends where it began, two passes over the graph give the expected moves. A plain
//! random walk would need a simulation, or equations that converge slowly on a long corridor.
//!
//! Numbers of moves are in fixed point. Sums of integers are the same in any order, so it does not
//! matter how the states are numbered.

use super::adjacency::Adjacency;
use super::remoteness::Remoteness;
use crate::base::limits::Limit;
use crate::search::algorithm::{SearchBudget, StateId};

/// One move, in fixed point.
const MOVE: u64 = 1 << 20;

/// So many moves from the goal, a right move is twice as likely as a wrong one. With 10 the figure
/// follows Bloxorz's order less well, and with 50 Microban's.
const SIGHT: u64 = 25;

/// In a trap, one way on in so many is seen to be hopeless and is not tried. On Microban 5 does
/// worse, and more than 10 no better.
const PATIENCE: u64 = 10;

struct Wanderer<'g> {
    successors: &'g Adjacency,
    remoteness: &'g Remoteness,
    /// A tally for each state.
    tallies: Vec<ChoiceTally>,
}

/// What is known of one state.
#[derive(Clone, Copy, Default)]
struct ChoiceTally {
    right_moves: u32,
    /// How many less remote states lead here.
    entrances: u32,
    /// The moves that it would take to try each wrong move once, with its detour.
    waste: u64,
    /// The moves of a detour that begins with a move to here, with that move and its undoing.
    detour: u64,
    /// The moves that are expected from picking a right move here until the goal.
    onward: u64,
}

/// The moves that are expected from state 0, which must not be a trap.
pub fn expected_moves(
    successors: &Adjacency,
    remoteness: &Remoteness,
    budget: &mut SearchBudget,
) -> Result<f64, Limit> {
    let tallies = vec![ChoiceTally::default(); successors.count_states()];
    let mut wanderer = Wanderer { successors, remoteness, tallies };
    for &state in remoteness.all_states() {
        wanderer.count_ways(state);
        budget.spend(1, || 0)?;
    }
    for &state in remoteness.all_states().iter().rev() {
        wanderer.weigh_wrong_moves(state);
        budget.spend(1, || 0)?;
    }
    for &state in remoteness.winnable_states() {
        wanderer.weigh_right_moves(state);
        budget.spend(1, || 0)?;
    }
    let start = wanderer.tally(0);
    Ok(wanderer.moves_from(0, start.waste) as f64 / MOVE as f64)
}

impl Wanderer<'_> {
    fn tally(&self, state: StateId) -> ChoiceTally {
        self.tallies[state as usize]
    }

    fn count_ways(&mut self, state: StateId) {
        let here = self.remoteness.of(state);
        for &next in self.successors.of(state) {
            let there = self.remoteness.of(next);
            if there > here {
                self.tallies[next as usize].entrances += 1;
            } else if there < here && !self.remoteness.is_trap(state) {
                self.tallies[state as usize].right_moves += 1;
            }
        }
    }

    /// Finds a state's `waste` and `detour`. Those of all more remote states must be known.
    fn weigh_wrong_moves(&mut self, state: StateId) {
        let here = self.remoteness.of(state);
        let mut waste: u64 = 0;
        for &next in self.successors.of(state) {
            let there = self.remoteness.of(next);
            if there > here {
                waste = waste.saturating_add(self.tally(next).detour);
            } else if there == here && !self.remoteness.is_trap(state) {
                waste = waste.saturating_add(MOVE);
            }
        }

        // Each right move may end the detour. The entrances share it too, as nobody searches the
        // same ground afresh from each; that keeps one-way moves from making it exponential.
        let ChoiceTally { right_moves, entrances, .. } = self.tally(state);
        let shares = right_moves.max(entrances).max(1);
        let wandering = self.tried_part(state, waste) / u64::from(shares);
        let tally = &mut self.tallies[state as usize];
        tally.waste = waste;
        tally.detour = wandering.saturating_add(2 * MOVE);
    }

    /// Finds a state's `onward`. That of all less remote states must be known.
    fn weigh_right_moves(&mut self, state: StateId) {
        let ChoiceTally { right_moves, detour, .. } = self.tally(state);
        if right_moves == 0 {
            return;
        }
        let here = self.remoteness.of(state);
        let mut total: u64 = 0;
        for &next in self.successors.of(state) {
            if self.remoteness.of(next) < here {
                // The player does not go straight back, so a corridor wastes nothing.
                let has_way_back = self.successors.of(next).binary_search(&state).is_ok();
                let spared = if has_way_back { detour } else { 0 };
                let waste = self.tally(next).waste - spared;
                total = total.saturating_add(self.moves_from(next, waste));
            }
        }
        let onward = (total / u64::from(right_moves)).saturating_add(MOVE);
        self.tallies[state as usize].onward = onward;
    }

    /// The moves that are expected from a state to the goal, if its wrong moves have this `waste`.
    fn moves_from(&self, state: StateId, waste: u64) -> u64 {
        let ChoiceTally { right_moves, onward, .. } = self.tally(state);
        let wandering = self.tried_part(state, waste) / u64::from(right_moves.max(1));
        wandering.saturating_add(onward)
    }

    /// Scales some `waste` by how likely a wrong move is, where a right one would count as 1.
    fn tried_part(&self, state: StateId, waste: u64) -> u64 {
        if self.remoteness.is_trap(state) {
            return waste - waste / PATIENCE;
        }
        // That is `waste * distance / (distance + SIGHT)`, with a product that stays small.
        let distance = u64::from(self.remoteness.of(state));
        waste - waste.saturating_mul(SIGHT) / (distance + SIGHT)
    }
}
