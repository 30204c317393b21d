//! The drawing that a level's own `grid` line gives.

use super::builder::LevelBuilder;
use super::constant::Known;
use crate::check::blueprint::{Blueprint, GridLine};
use crate::check::findings::Findings;
use crate::check::grid::{self, GridText};
use crate::diagnostic::{Code, Diagnostic, Sources};
use crate::model::{Board, Drawing, Expr, Symbol};

impl Blueprint {
    /// The level's own grid, and where it is written if it is a picture.
    pub(in crate::check) fn draw(
        &self,
        sources: &Sources,
        findings: &mut Findings,
    ) -> Option<(Drawing, Option<GridText>)> {
        match &self.grid {
            Some(GridLine::Picture(picture, head)) => {
                let blank_is_cell = self.palette.names(Symbol::BLANK);
                let (drawing, text) =
                    grid::read(sources, *picture, *head, blank_is_cell, findings)?;
                Some((drawing, Some(text)))
            }
            Some(GridLine::Filled { rows, cols, symbol, .. }) => {
                let (rows, cols) = LevelBuilder::new(self, None, findings).size(rows, cols)?;
                Some((Drawing::filled(rows, cols, *symbol), None))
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

impl LevelBuilder<'_> {
    /// The rows and columns of `grid ROWS x COLS`.
    fn size(&mut self, rows: &Expr, cols: &Expr) -> Option<(usize, usize)> {
        let span = rows.span.to(cols.span);
        let [rows, cols] =
            [rows, cols].map(|size| self.scalar(size, Known::Nothing, "a grid's size"));
        let (rows, cols) = (rows?.int(), cols?.int());
        if rows < 1 || cols < 1 {
            let error = Diagnostic::error(Code::BadGrid, span, "this grid has no cells");
            self.report(error.help("give it at least 1 row and 1 column"));
            None
        } else if rows.saturating_mul(cols) > Board::MAX_CELLS as i64 {
            self.report(grid::too_large(rows, cols, span));
            None
        } else {
            Some((rows as usize, cols as usize))
        }
    }
}
