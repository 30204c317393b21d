//! A few states near the start, with their moves.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::attempt::{TriedMoves, try_all};
use crate::language::eval::{Attempt, Machine, World};
use crate::language::model::State;

/// More states would show more of the rules, but a player waits for the sample to be taken.
const MOST_STATES: usize = 96;
/// No further state is tried once about so many words of states have been copied. That keeps the
/// wait short where states are large or have very many moves.
const MOST_WORK: u64 = 1 << 20;
/// The work of trying a move on even the smallest state.
const WORK_OF_ANY_MOVE: usize = 16;

/// A state of the sample, with every move tried.
pub struct TriedState {
    pub state: State,
    pub attempts: Vec<Attempt>,
}

/// The sample always has the start. It ends with the first state where the rules have an error.
pub fn sample(world: &World) -> Vec<TriedState> {
    let work_of_move = WORK_OF_ANY_MOVE + world.level.bodies.len() + world.tiling.slots.len();
    let mut machine = Machine::new(world);
    let mut sample = Vec::new();
    let mut work = 0;
    let mut waiting = VecDeque::from([world.start()]);
    let mut seen = HashSet::from_iter([world.start()]);
    while sample.len() < MOST_STATES && work < MOST_WORK {
        // Taking the oldest and the newest by turns gets both round the start and away from it.
        let takes_oldest = sample.len().is_multiple_of(2);
        let taken = if takes_oldest { waiting.pop_front() } else { waiting.pop_back() };
        let Some(state) = taken else { break };

        let TriedMoves { all, fault } = try_all(&mut machine, &state);
        work += all.len() as u64 * work_of_move as u64;
        for next in all.iter().filter_map(Attempt::next) {
            if seen.insert(next.clone()) {
                waiting.push_back(next.clone());
            }
        }
        sample.push(TriedState { state, attempts: all });
        if fault.is_some() {
            break;
        }
    }
    sample
}
