//! Why a move was refused, for a player who has not read the rules' source.

use crate::base::diagnostic::Span;
use crate::language::eval::{Stop, Why};
use crate::language::model::{Cell, Level, Scalar, State, Value, VarOrigin};
use crate::present::scene::{Stage, direction_in_words, spaced, value_in_words};

/// The reason as a whole sentence. It names no member of a group, since a page's graph does not keep
/// them apart.
pub fn told(stage: &Stage, stop: &Stop) -> String {
    let level = stage.level;
    let rules = &level.rules;
    if let Some(excuse) = stop.excuse(level) {
        return excuse.into();
    }
    match stop.why {
        Why::Wall(_) | Why::ThinWall(..) | Why::WallLacks(..) => "A wall is in the way.".into(),
        Why::OffBoard(_) => "The edge of the board is in the way.".into(),
        Why::NoDoor(_, way) if way.is_vertical() => "There are no stairs that way.".into(),
        Why::NoDoor(_, side) => {
            format!("That cell has no door on its {} side.", direction_in_words(side))
        }
        Why::Turn(..) => "That turn is not allowed here.".into(),
        Why::Blocked(_, body) => match level.bodies[body].group {
            Some(group) => {
                format!("One of the {} is in the way.", spaced(&rules.groups[group].text))
            }
            None => format!("The way is blocked by {}.", stage.piece(body).name),
        },
        Why::Exchanged(..) => "Two pieces would pass through each other.".into(),
        Why::EmptyList => "There is nothing to take there.".into(),
        Why::WallUnder(..) => "That would put a wall on a piece.".into(),
        Why::OutsideDomain(var, value) => out_of_range(level, var, value),
        Why::PastLimit(var, _) => {
            format!("There is no more room in {}.", variable_in_words(level, var))
        }
        Why::GroupIsFull(group) => {
            format!("There can be no more {}.", spaced(&rules.groups[group].text))
        }
        Why::Lost => "That would lose the game.".into(),
        Why::Fault(_) => format!("The rules have an error there: {}.", stop.reason(level)),
        Why::Required
        | Why::NothingFits
        | Why::NoMembers
        | Why::OutOfRange(..)
        | Why::NoKey(..)
        | Why::Limit(_) => "The rules do not allow that here.".into(),
    }
}

fn out_of_range(level: &Level, var: usize, value: Scalar) -> String {
    let name = variable_in_words(level, var);
    match value {
        Scalar::Int(..0) => format!("That would take {name} below zero."),
        Scalar::Cell(_) => format!("There is no room for {name} there."),
        _ => format!(
            "The rules do not let {name} be {}.",
            value_in_words(level, &Value::Scalar(value))
        ),
    }
}

/// "fuel", "keys for red", "the hp of hero".
fn variable_in_words(level: &Level, var: usize) -> String {
    let rules = &level.rules;
    match level.vars[var].origin {
        VarOrigin::Plain => spaced(&rules.vars[var].text),
        VarOrigin::Map { map, key } => {
            format!(
                "{} for {}",
                spaced(&rules.maps[map].text),
                value_in_words(level, &Value::Scalar(key))
            )
        }
        VarOrigin::Piece { body, piece_var } => {
            let one_of = if level.piece_name(body).is_some() { "" } else { "one of the " };
            let name = &rules.piece_vars[piece_var].text;
            spaced(&format!("the {name} of {one_of}{}", level.owner_name(body)))
        }
    }
}

/// The cell to blame, if there is one.
pub fn culprit(level: &Level, stop: &Stop) -> Option<Cell> {
    match stop.why {
        Why::Wall(cell)
        | Why::Blocked(cell, _)
        | Why::Exchanged(cell, _)
        | Why::NoDoor(cell, _)
        | Why::Turn(cell, ..)
        | Why::WallUnder(cell, _)
        | Why::WallLacks(cell, _)
            if level.board.contains(cell) =>
        {
            Some(cell)
        }
        _ => None,
    }
}

/// How much a refusal tells a player. Of several refusals of one gesture, the greatest is shown.
/// The fields count in the order in which they are declared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RefusalWorth {
    is_fault: bool,
    loses_game: bool,
    /// Whatever else a rule may lack, a player who stands at the edge can do nothing past it.
    is_at_edge: bool,
    /// A move that finds nothing to act on, such as a blow at a wall, is hardly the one meant.
    has_object: bool,
    has_authors_words: bool,
    is_specific: bool,
    /// A move that is refused by a later statement has usually come nearer to being made.
    statement: Span,
}

pub fn worth(stage: &Stage, state: &State, stop: &Stop) -> RefusalWorth {
    let level = stage.level;
    let is_beside_player = |cell| {
        stage
            .focus(state)
            .is_some_and(|focus| level.board.topology.distance(focus, cell) == 1)
    };
    let is_vague = matches!(stop.why, Why::Required) || stop.is_unforeseen();
    RefusalWorth {
        is_fault: stop.is_fault(),
        loses_game: stop.why == Why::Lost,
        is_at_edge: matches!(stop.why, Why::OffBoard(cell) if is_beside_player(cell)),
        has_object: stop.why != Why::NothingFits,
        has_authors_words: stop.excuse(level).is_some(),
        is_specific: !is_vague,
        statement: stop.span,
    }
}
