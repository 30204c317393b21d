//! One level's panel, in the manner that is asked for; and what is too large to draw.

use super::animation::animation;
use super::panel::{Heading, Panel};
use super::sheet::sheet;
use super::steps::steps;
use crate::base::diagnostic::{Code, Diagnostic, grouped};
use crate::language::model::{Level, Route};
use crate::present::scene::Stage;

/// A larger board makes a file that no viewer opens.
const MOST_CELLS: usize = 1 << 20;

/// For a board after each move: the most moves, and the most cells of all those boards.
pub const MOST_STEPS: usize = 2_000;
pub const MOST_CELLS_IN_STEPS: usize = 1 << 20;

/// How a solution is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    NotAtAll,
    Route,
    Steps,
    Animation,
}

pub fn too_large(level: &Level) -> Option<Diagnostic> {
    let error = || {
        let message = format!("a picture may have {} cells", grouped(MOST_CELLS));
        Diagnostic::error(Code::TooLarge, level.span, message)
            .help("`--format text` gives a sketch of any board")
    };
    (level.board.topology.area() > MOST_CELLS).then(error)
}

/// For drawing move by move.
pub fn is_too_long(level: &Level, route: &Route) -> bool {
    let moves = route.steps.len();
    moves > MOST_STEPS || moves.saturating_mul(level.board.topology.area()) > MOST_CELLS_IN_STEPS
}

/// `number` is its place in the file. The rules that all levels share stand over the first.
pub fn level(
    stage: &Stage,
    route: Option<&Route>,
    manner: Manner,
    (number, remark): (usize, &str),
) -> Panel {
    let title =
        &format!("{}{}{remark}", stage.level.name, if remark.is_empty() { "" } else { ": " });
    let heading = Heading { title, briefing: &stage.briefing(number == 0), number };
    match (route, manner) {
        (Some(route), Manner::Steps) => steps(stage, route, heading),
        (Some(route), Manner::Animation) => animation(stage, route, heading),
        _ => sheet(stage, route, heading),
    }
}
