//! The step of `start ... leaving`, which is made before any search, so that no graph need know of it.

use super::answer::Outcome;
use super::dead_end::DeadEnd;
use super::fault;
use crate::language::eval::{Replay, World};
use crate::language::model::{Move, State};

pub fn leave<'w, 'l>(world: &'w World<'l>, from: &State) -> Result<Replay<'w, 'l>, Box<Outcome>> {
    let mut replay = Replay::new(world, from.clone());
    match from.leaving.then(|| replay.make(&Move::Leave)) {
        Some(Err(stop)) if stop.is_fault() => {
            Err(Outcome::Error(fault::after(world.level, stop, &replay.route).into()).into())
        }
        Some(Err(stop)) => {
            Err(Outcome::Unsolvable(Some(DeadEnd::at_the_door(world, stop).into())).into())
        }
        _ => Ok(replay),
    }
}
