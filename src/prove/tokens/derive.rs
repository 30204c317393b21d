//! From a task to its sketch: guess, have the guesses proved, and build on those that are.

use super::gaps::add_gaps;
use super::kinds::candidates;
use super::roles::{Draft, draft};
use super::sketch::Sketch;
use super::solids::{find_solids, keep_apart, prove_declared_solids};
use super::{counts, hazards};
use crate::language::eval::World;
use crate::prove::ground::{Grounder, Spent};
use crate::prove::proof::Checker;

/// `samples` are packed states, of which the first is the start. They only suggest what to prove.
/// `None` if the goal asks nothing of any token.
pub fn derive(
    world: &World,
    mut grounder: Grounder,
    samples: &[u64],
) -> Result<Option<Sketch>, Spent> {
    let task = grounder.task;
    let start = task.layout.values(&samples[..task.layout.words]);

    let mut goals = grounder.where_set(task.goal);
    let unknown = grounder.where_set(task.moves_fallback);
    let hazards =
        [grounder.errors()?, grounder.where_set(task.goal_fallback), unknown.clone()].concat();

    let mut checker = Checker::new(&start, &unknown);
    let candidates = candidates(world, task, samples);
    prove_declared_solids(&candidates, &mut checker);
    hazards::prove_ranges(&hazards, &start, &grounder, &mut checker);
    let kinds = counts::keep_proved(candidates, &goals, &mut grounder, &mut checker)?;
    goals.extend(hazards::possible(hazards, &checker));

    let Some(Draft { mut sketch, observed, moves }) = draft(kinds, &goals, &mut grounder)? else {
        return Ok(None);
    };
    sketch.knows_all_moves = !unknown.iter().any(|case| checker.allows(case));
    find_solids(&mut sketch, &observed, &moves, &mut checker);
    // A driver that is not solid may well be the gap itself.
    if sketch.drivers.iter().all(|&driver| sketch.kinds[driver].is_solid) {
        keep_apart(&mut sketch);
        add_gaps(&mut sketch);
    }
    keep_apart(&mut sketch);
    Ok(Some(sketch))
}
