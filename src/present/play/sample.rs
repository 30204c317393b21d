//! A few states near the start, with their moves.

use foldhash::HashSet;

use super::attempt::{Attempt, attempts};
use crate::language::eval::{Machine, World};
use crate::language::model::State;

const MOST_STATES: usize = 96;
/// No further state is tried once so many words of states have been copied.
const MOST_WORK: u64 = 1 << 20;

pub type Sample = Vec<(State, Vec<Attempt>)>;

/// Always has the start.
pub fn sample(world: &World) -> Sample {
    let mut machine = Machine::new(world);
    let mut sample = Sample::new();
    let mut work = 0;
    let mut waiting = vec![world.start()];
    let mut seen = HashSet::from_iter([world.start()]);
    let size = 16 + world.level.bodies.len() + world.tiling.slots.len();
    while !waiting.is_empty() && sample.len() < MOST_STATES && work < MOST_WORK {
        // By turns the oldest and the newest, so as to get both round the start and away from it.
        let state =
            waiting.remove(if sample.len().is_multiple_of(2) { 0 } else { waiting.len() - 1 });
        let (all, fault) = attempts(&mut machine, &state);
        work += if fault.is_some() { MOST_WORK } else { all.len() as u64 * size as u64 };
        let nexts = all.iter().filter_map(Attempt::next);
        waiting.extend(nexts.filter(|&next| seen.insert(next.clone())).cloned());
        sample.push((state, all));
    }
    sample
}
