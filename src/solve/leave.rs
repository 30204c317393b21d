//! The step of `start ... leaving`, which is made before any search, so that no graph need know of it.

use super::answer::Outcome;
use super::dead_end::DeadEnd;
use super::fault;
use crate::language::eval::{Replay, World};
use crate::language::model::{Move, State};

/// Starts a replay at `from`, and makes that step if it is due. If it fails, that decides the level,
/// and the error is the outcome.
pub fn leave<'w, 'l>(world: &'w World<'l>, from: &State) -> Result<Replay<'w, 'l>, Box<Outcome>> {
    let mut replay = Replay::new(world, from.clone());
    if !from.leaving {
        return Ok(replay);
    }
    let Err(stop) = replay.make(&Move::Leave) else { return Ok(replay) };
    let outcome = if stop.is_fault() {
        Outcome::Error(Box::new(fault::after(world.level, stop, &replay.route)))
    } else {
        Outcome::Unsolvable(Some(Box::new(DeadEnd::at_the_door(world, stop))))
    };
    Err(Box::new(outcome))
}
