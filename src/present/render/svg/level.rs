//! One level's panel, in the manner that is asked for; and what is too large to draw.

use super::animation::animation;
use super::panel::{PanelHeading, SvgPanel};
use super::sheet::sheet;
use super::steps::steps;
use crate::base::diagnostic::{Code, Diagnostic, grouped};
use crate::language::model::{Level, Route};
use crate::present::scene::Stage;

/// A larger board makes a file that no viewer opens.
const MOST_CELLS: usize = 1 << 20;

/// The most moves that are drawn with a board after each.
pub const MOST_STEPS: usize = 2_000;
/// Those boards go into one file, so together they may have as many cells as a single board.
pub const MOST_CELLS_IN_STEPS: usize = MOST_CELLS;

/// How a solution is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    NotAtAll,
    /// As lines on one board.
    Route,
    /// As a board after each move.
    Steps,
    Animation,
}

/// The error for a board that is too large to draw.
pub fn too_large(level: &Level) -> Option<Diagnostic> {
    if level.board.topology.area() <= MOST_CELLS {
        return None;
    }
    let message = format!("a picture may have {} cells", grouped(MOST_CELLS));
    let error = Diagnostic::error(Code::TooLarge, level.span, message);
    Some(error.help("`--format text` gives a sketch of any board"))
}

/// Whether a route is too long to draw move by move.
pub fn is_too_long(level: &Level, route: &Route) -> bool {
    let moves = route.steps.len();
    moves > MOST_STEPS || moves.saturating_mul(level.board.topology.area()) > MOST_CELLS_IN_STEPS
}

/// `number` is the panel's place in the file, and `remark` follows the level's name in its title.
/// The rules that all levels share stand over the first panel.
pub fn level(
    stage: &Stage,
    route: Option<&Route>,
    manner: Manner,
    number: usize,
    remark: &str,
) -> SvgPanel {
    let name = &stage.level.name;
    let title = if remark.is_empty() { name.to_string() } else { format!("{name}: {remark}") };
    let heading = PanelHeading { title: &title, briefing: &stage.briefing(number == 0), number };
    match (route, manner) {
        (Some(route), Manner::Steps) => steps(stage, route, heading),
        (Some(route), Manner::Animation) => animation(stage, route, heading),
        _ => sheet(stage, route, heading),
    }
}
