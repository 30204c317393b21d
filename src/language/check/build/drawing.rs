//! The drawing that a level's own `grid` line gives.

use super::builder::LevelBuilder;
use super::constant::Known;
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::check::blueprint::{Blueprint, GridLine};
use crate::language::check::findings::Findings;
use crate::language::check::grid::{self, GridText};
use crate::language::model::{Board, Drawing, Expr, Scalar, Symbol};
use crate::language::syntax::ast::Picture;

impl Blueprint {
    /// The level's own grid, and where it is written if it is a picture.
    pub(in crate::language::check) fn draw(
        &self,
        sources: &Sources,
        findings: &mut Findings,
    ) -> Option<(Drawing, Option<GridText>)> {
        match &self.grid {
            _ if self.rules.is_boardless => {
                let nothing = Drawing::filled([1, 0, 0], Symbol::BLANK);
                Some((Drawing { symbols: Vec::new(), ..nothing }, None))
            }
            Some(GridLine::Picture(picture, head)) => {
                let (drawing, text) = self.read_picture(sources, (*picture, *head), findings)?;
                Some((drawing, Some(text)))
            }
            Some(GridLine::Filled { sizes, symbol, .. }) => {
                let sizes = LevelBuilder::new(self, None, findings).size(sizes)?;
                Some((Drawing::filled(sizes, *symbol), None))
            }
            None if self.excused.grid => None,
            None => {
                let help = if self.palette.lines.is_empty() && self.pieces.is_empty() {
                    "draw one between two lines of `\"\"\"`; if it has no board, declare `board none`"
                } else {
                    "draw one between two lines of `\"\"\"`, or write `grid 3 x 3 of '.'`"
                };
                findings.report(
                    Diagnostic::error(Code::MissingGrid, self.span, "this level has no grid")
                        .help(help),
                );
                None
            }
        }
    }

    pub(super) fn read_picture(
        &self,
        sources: &Sources,
        picture: (Picture, Span),
        findings: &mut Findings,
    ) -> Option<(Drawing, GridText)> {
        grid::read(
            sources,
            picture,
            (self.rules.lattice, self.palette.names(Symbol::BLANK)),
            findings,
        )
    }
}

impl LevelBuilder<'_> {
    /// The floors, rows and columns of `grid ... x ... of`.
    fn size(&mut self, written: &[Expr]) -> Option<[usize; 3]> {
        let span = written[0].span.to(written.last()?.span);
        let lattice = self.blueprint.rules.lattice;
        let size = |size| self.scalar(size, Known::Nothing, "a grid's size").map(Scalar::int);
        let sizes: Vec<Option<i64>> = written.iter().map(size).collect();
        let sizes: Vec<i64> = sizes.into_iter().collect::<Option<_>>()?;
        let error = |message| Diagnostic::error(Code::BadGrid, span, message);
        self.report(match sizes[..] {
            _ if lattice.is_hex() => grid::not_drawn(span),
            [_, _, _] if !lattice.has_floors => {
                error("this grid has floors, but the board has none").help("declare `board floors`")
            }
            _ if sizes.iter().any(|&size| size < 1) => {
                error("this grid has no cells").help("give it at least 1 row and 1 column")
            }
            _ if sizes.iter().copied().fold(1, i64::saturating_mul) > Board::MAX_CELLS as i64 => {
                grid::too_large(&sizes, span)
            }
            [floors, rows, cols] => return Some([floors, rows, cols].map(|size| size as usize)),
            _ => return Some([1, sizes[0] as usize, sizes[1] as usize]),
        });
        None
    }
}
