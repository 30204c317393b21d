//! The drawing that a level's own `grid` line gives, and those of its `start grid` and its goal.

use super::builder::LevelBuilder;
use super::constant::Built;
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::check::blueprint::{Blueprint, GoalLine, GridLine};
use crate::language::check::findings::Findings;
use crate::language::check::grid::{self, GridText, ReadGrid};
use crate::language::model::{Board, Drawing, Expr, Lattice, Scalar, Symbol};

impl Blueprint {
    /// The level's own grid, and where it is written if it is a picture.
    pub(in crate::language::check) fn draw(
        &self,
        sources: &Sources,
        findings: &mut Findings,
    ) -> Option<(Drawing, Option<GridText>)> {
        if self.rules.is_boardless {
            let no_cells = Drawing::filled(1, 0, 0, Symbol::BLANK);
            return Some((Drawing { symbols: Vec::new(), ..no_cells }, None));
        }
        match &self.grid {
            Some(GridLine::Picture(line)) => {
                let grid = grid::read(sources, *line, self, findings)?;
                Some((grid.drawing, Some(grid.text)))
            }
            Some(GridLine::Filled { sizes, symbol, .. }) => {
                let drawing = LevelBuilder::new(self, findings).filled_drawing(sizes, *symbol)?;
                Some((drawing, None))
            }
            None if self.excused.grid => None,
            None => {
                findings.report(self.missing_grid());
                None
            }
        }
    }

    /// The level's `start grid`, if it has one that can be read.
    pub(in crate::language::check) fn draw_start(
        &self,
        board: &Drawing,
        sources: &Sources,
        findings: &mut Findings,
    ) -> Option<ReadGrid> {
        let line = self.start_grid.filter(|_| !self.rules.is_boardless)?;
        grid::read_over(self.topology_of(board), sources, line, self, findings)
    }

    /// The level's `goal grid` or `goal pattern`, if it has one that can be read. Building the level
    /// reports what is wrong with it.
    pub(in crate::language::check) fn draw_goal(
        &self,
        board: &Drawing,
        sources: &Sources,
    ) -> Option<ReadGrid> {
        let findings = &mut Findings::silent();
        match *self.goal.as_ref().filter(|_| !self.rules.is_boardless)? {
            GoalLine::Rule(_) => None,
            GoalLine::Pattern(line) => grid::read(sources, line, self, findings),
            GoalLine::Picture(line) => {
                grid::read_over(self.topology_of(board), sources, line, self, findings)
            }
        }
    }

    fn missing_grid(&self) -> Diagnostic {
        let help = if self.palette.lines.is_empty() && self.pieces.is_empty() {
            "draw one between two lines of `\"\"\"`; if it has no board, declare `board none`"
        } else {
            "draw one between two lines of `\"\"\"`, or write `grid 3 x 3 of '.'`"
        };
        Diagnostic::error(Code::MissingGrid, self.span, "this level has no grid").help(help)
    }
}

impl LevelBuilder<'_> {
    /// The drawing of `grid ROWS x COLS of SYMBOL`, which may have the floors before the rows.
    fn filled_drawing(&mut self, written: &[Expr], symbol: Symbol) -> Option<Drawing> {
        let span = written[0].span.to(written.last()?.span);
        // All sizes are worked out before any is given up on, so that each error is reported.
        let size = |size| self.scalar(size, Built::Nothing, "a grid's size").map(Scalar::int);
        let sizes: Vec<Option<i64>> = written.iter().map(size).collect();
        let sizes: Vec<i64> = sizes.into_iter().collect::<Option<_>>()?;
        if let Some(error) = bad_sizes(&sizes, self.blueprint.lattice(), span) {
            self.report(error);
            return None;
        }
        let [floors, rows, cols] = match sizes[..] {
            [floors, rows, cols] => [floors as usize, rows as usize, cols as usize],
            _ => [1, sizes[0] as usize, sizes[1] as usize],
        };
        Some(Drawing::filled(floors, rows, cols, symbol))
    }
}

/// The error for sizes that no such board can have.
fn bad_sizes(sizes: &[i64], lattice: Lattice, span: Span) -> Option<Diagnostic> {
    let error = |message| Diagnostic::error(Code::BadGrid, span, message);
    if lattice.is_hex() {
        Some(grid::not_drawn(span))
    } else if sizes.len() == 3 && !lattice.has_floors {
        Some(error("this grid has floors, but the board has none").help("declare `board floors`"))
    } else if sizes.iter().any(|&size| size < 1) {
        Some(error("this grid has no cells").help("give it at least 1 row and 1 column"))
    } else if sizes.iter().copied().fold(1, i64::saturating_mul) > Board::MAX_CELLS as i64 {
        Some(grid::too_large(sizes, span))
    } else {
        None
    }
}
