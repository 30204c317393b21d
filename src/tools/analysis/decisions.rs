//! Where on a route a player has a choice.

use std::hash::Hash;

use foldhash::HashSet;

use crate::language::eval::{Replay, World};
use crate::language::model::{Route, State, Taken};

/// For each move of a route, whether another would have led somewhere new. States with one
/// `identity` count as one, and those with none do not count.
pub fn decisions<K: Eq + Hash>(
    world: &World,
    route: &Route,
    identity: impl Fn(&State) -> Option<K>,
) -> Vec<bool> {
    let mut replay = Replay::new(world, world.start());
    let mut passed = HashSet::default();
    let is_decision = |taken: &Taken| {
        let here = replay.state.clone();
        passed.extend((!here.leaving).then(|| identity(&here)).flatten());
        let successors = replay.machine.successors(&here).unwrap_or_default();
        let onward = successors.iter().filter_map(|(_, _, next)| identity(next));
        let onward: HashSet<_> = onward.filter(|id| !passed.contains(id)).collect();
        _ = replay.make(&taken.choice);
        onward.len() > 1
    };
    route.moves().map(is_decision).collect()
}
