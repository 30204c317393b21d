//! Reads the text between a grid's fences into a `Drawing`: symbols that have no meaning yet.

mod cells;
mod rows;
mod size;
mod text;
mod thin_walls;

pub use cells::invisible;
pub use size::too_large;
pub use text::GridText;

use super::findings::Findings;
use crate::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::model::{Board, Drawing};
use crate::syntax::ast::{Picture, PictureForm};

/// `blank_is_cell` if a tile names `' '`. `head` is the declaration's keyword.
pub fn read(
    sources: &Sources,
    picture: Picture,
    head: Span,
    blank_is_cell: bool,
    findings: &mut Findings,
) -> Option<(Drawing, GridText)> {
    let body = sources.text(picture.body);
    if body.trim().is_empty() {
        let help = "draw at least one row between the fences, or write `grid 3 x 3 of '.'`";
        findings
            .report(Diagnostic::error(Code::BadGrid, head, "this grid has no cells").help(help));
        return None;
    }
    if body.len() > Board::MAX_CELLS && body.lines().nth(Board::MAX_CELLS).is_some() {
        findings.report(too_large(body.lines().count(), 1, head));
        return None;
    }
    match picture.form {
        PictureForm::Walls => thin_walls::read(sources, picture, head, findings),
        PictureForm::Characters | PictureForm::Words => {
            rows::read(sources, picture, head, blank_is_cell, findings)
        }
    }
}
