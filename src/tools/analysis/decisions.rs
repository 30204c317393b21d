//! Where on a route a player has a choice.

use std::hash::Hash;

use foldhash::HashSet;

use crate::language::eval::{Replay, World};
use crate::language::model::{Route, State};

/// Says for each move of a route whether another move would also have led somewhere new. States
/// with one `identity` count as one, and those with none do not count.
pub fn decisions<K: Eq + Hash>(
    world: &World,
    route: &Route,
    identity: impl Fn(&State) -> Option<K>,
) -> Vec<bool> {
    let mut replay = Replay::new(world, world.start());
    let mut passed = HashSet::default();
    let mut is_decision = Vec::new();
    for taken in route.moves() {
        let here = replay.state.clone();
        // No move leads back to the state before the step of `start ... leaving`.
        if !here.leaving {
            passed.extend(identity(&here));
        }
        let successors = replay.machine.successors(&here).unwrap_or_default();
        let onward: HashSet<K> = successors
            .iter()
            .filter_map(|(_, _, next)| identity(next))
            .filter(|next| !passed.contains(next))
            .collect();
        is_decision.push(onward.len() > 1);
        // The solver has replayed the route already, so this cannot fail.
        _ = replay.make(&taken.choice);
    }
    is_decision
}
