//! Why a move was refused, for a player who has not read the rules' source.

use crate::language::eval::{Stop, Why};
use crate::language::model::{Cell, Level};
use crate::present::scene::{Stage, direction_in_words, spaced};

/// A whole sentence. It names no member of a group, since a page's graph does not keep them apart.
pub fn told(stage: &Stage, stop: &Stop) -> String {
    let level = stage.level;
    let rules = &stage.level.rules;
    if let Some(excuse) = stop.excuse(level) {
        return excuse.into();
    }
    match stop.why {
        Why::Wall(_) | Why::ThinWall(..) | Why::WallLacks(..) => "A wall is in the way.".into(),
        Why::OffBoard(_) => "That would take a piece off the board.".into(),
        Why::NoDoor(_, way) if way.is_vertical() => "There are no stairs that way.".into(),
        Why::NoDoor(_, side) => {
            format!("That cell has no door on its {} side.", direction_in_words(side))
        }
        Why::Turn(..) => "That turn is not allowed here.".into(),
        Why::Blocked(_, body) => match level.bodies[body].group {
            Some(group) => {
                format!("One of the {} is in the way.", spaced(&rules.groups[group].text))
            }
            None => format!("The way is blocked by {}.", stage.pieces[body].name),
        },
        Why::WallUnder(..) => "That would put a wall on a piece.".into(),
        Why::OutsideDomain(var, _) => {
            format!("That would take {} out of its range.", spaced(&rules.vars[var].text))
        }
        Why::PastLimit(var, _) => {
            format!("There is no more room in {}.", spaced(&rules.vars[var].text))
        }
        Why::GroupIsFull(group) => {
            format!("There can be no more {}.", spaced(&rules.groups[group].text))
        }
        Why::Lost => "That would lose the game.".into(),
        Why::Fault(_) => format!("The rules have an error there: {}.", stop.reason(level)),
        Why::Required | Why::NothingFits | Why::NoMembers | Why::OutOfRange(..) => {
            "The rules do not allow that here.".into()
        }
    }
}

/// The cell to blame, if there is one.
pub fn culprit(level: &Level, stop: &Stop) -> Option<Cell> {
    let cell = match stop.why {
        Why::Wall(cell) | Why::Blocked(cell, _) | Why::NoDoor(cell, _) | Why::Turn(cell, ..) => {
            cell
        }
        Why::WallUnder(cell, _) | Why::WallLacks(cell, _) => cell,
        _ => return None,
    };
    level.board.contains(cell).then_some(cell)
}

/// Of several refusals of one gesture, the greatest says most.
pub fn worth(level: &Level, stop: &Stop) -> impl Ord + use<> {
    let is_vague = matches!(stop.why, Why::Required) || stop.is_unforeseen();
    (stop.is_fault(), stop.excuse(level).is_some(), stop.why == Why::Lost, !is_vague, stop.span)
}
