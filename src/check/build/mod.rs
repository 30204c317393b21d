//! Lays a blueprint over a drawing: the board, the pieces on it, the variables and the goal.

mod board;
mod constant;
mod goal;
mod pieces;
mod site;
mod variables;

use super::blueprint::{Blueprint, GridLine};
use super::findings::Findings;
use super::grid::{self, GridText};
use crate::diagnostic::{Code, Diagnostic, Sources};
use crate::model::{Board, Drawing, Level, Symbol};
use constant::Known;
use site::Site;

/// `text` is where the drawing is written, if anywhere. `None` if the level has an error.
pub fn level(
    blueprint: &Blueprint,
    drawing: Drawing,
    text: Option<(&Sources, Option<&GridText>)>,
    findings: &mut Findings,
) -> Option<Level> {
    let mut site = Site::new(blueprint, text, findings);
    let held = site.lay_board(drawing);
    let placed = site.place_pieces(&held);
    site.set_variables(placed);
    site.set_goal(placed);
    (!site.findings.failed).then_some(site.level)
}

impl Blueprint {
    /// The level's own grid.
    pub(super) fn draw(
        &self,
        sources: &Sources,
        findings: &mut Findings,
    ) -> Option<(Drawing, Option<GridText>)> {
        match &self.grid {
            Some(GridLine::Picture(picture, head)) => {
                let read = grid::read(
                    sources,
                    *picture,
                    *head,
                    self.palette.names(Symbol::BLANK),
                    findings,
                );
                read.map(|(drawing, text)| (drawing, Some(text)))
            }
            Some(GridLine::Filled { rows, cols, symbol, .. }) => {
                let mut site = Site::new(self, None, findings);
                let [height, width] =
                    [rows, cols].map(|size| site.scalar(size, Known::Nothing, "a grid's size"));
                let (height, width, span) = (height?.int(), width?.int(), rows.span.to(cols.span));
                findings.report(match height.checked_mul(width) {
                    _ if height < 1 || width < 1 => {
                        Diagnostic::error(Code::BadGrid, span, "this grid has no cells")
                            .help("give it at least 1 row and 1 column")
                    }
                    Some(area) if area <= Board::MAX_CELLS as i64 => {
                        return Some((
                            Drawing::filled(height as usize, width as usize, *symbol),
                            None,
                        ));
                    }
                    _ => grid::too_large(height, width, span),
                });
                None
            }
            None if self.excused.grid => None,
            None => {
                let help = "draw one between two lines of `\"\"\"`, or write `grid 3 x 3 of '.'`";
                findings.report(
                    Diagnostic::error(Code::MissingGrid, self.span, "this level has no grid")
                        .help(help),
                );
                None
            }
        }
    }
}
