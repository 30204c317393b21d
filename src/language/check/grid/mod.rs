//! Reads the text between a grid's fences into a `Drawing`: symbols that have no meaning yet.

mod cells;
mod floors;
mod indentation;
mod posts;
mod rows;
mod size;
mod staggered;
mod text;
mod thin_walls;
mod write;

pub use cells::{END_OF_FIELD, cut, invisible};
pub use posts::is_line_of_walls;
pub use size::too_large;
pub use text::GridText;
pub use write::{why_unwritable, write};

use super::findings::Findings;
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::model::{Board, Drawing, Lattice, Pattern};
use crate::language::syntax::ast::{Picture, PictureForm};
use rows::Blanks;

/// `blank_is_cell` if a tile names `' '`. `head` is the declaration's keyword.
pub fn read(
    sources: &Sources,
    (picture, head): (Picture, Span),
    (lattice, blank_is_cell): (Lattice, bool),
    findings: &mut Findings,
) -> Option<(Drawing, GridText)> {
    let body = sources.text(picture.body);
    if let Some(error) = unreadable(body, picture.form, lattice.pattern, head) {
        findings.report(error);
        return None;
    }
    let blanks = match blank_is_cell {
        _ if lattice.is_hex() => Blanks::Gaps { margin: staggered::margin(body) },
        true => Blanks::Cells,
        false => Blanks::Ignored,
    };
    let floor = |body, findings: &mut Findings| match picture.form {
        PictureForm::Walls => {
            thin_walls::read(sources, Picture { body, ..picture }, head, findings)
        }
        _ => rows::read(sources, Picture { body, ..picture }, head, blanks, findings),
    };
    let (drawing, text) = if lattice.has_floors {
        let parts = floors::paragraphs(sources, picture.body).into_iter();
        let parts = parts.map(|part| floor(part, findings)).collect::<Option<_>>()?;
        floors::stack(parts, blanks != Blanks::Ignored, head, findings)?
    } else {
        floors::lint_fused(sources, picture, blanks == Blanks::Cells, findings);
        floor(picture.body, findings)?
    };
    if let Some(error) = lattice
        .is_hex()
        .then(|| staggered::flaw(sources, &drawing, &text))
        .flatten()
    {
        findings.report(error);
        return None;
    }
    Some((drawing, text))
}

fn unreadable(body: &str, form: PictureForm, pattern: Pattern, head: Span) -> Option<Diagnostic> {
    let error = |message| Diagnostic::error(Code::BadGrid, head, message);
    Some(match (pattern, form) {
        _ if body.trim().is_empty() => error("this grid has no cells")
            .help("draw at least one row between the fences, or write `grid 3 x 3 of '.'`"),
        _ if body.len() > Board::MAX_CELLS && body.lines().nth(Board::MAX_CELLS).is_some() => {
            too_large(&[body.lines().count(), 1], head)
        }
        (Pattern::Hex, _) if form != PictureForm::Characters => staggered::not_drawn(head),
        (Pattern::Diagonal, PictureForm::Walls) => error("a diagonal board has no thin walls")
            .help("draw a plain `grid`, and shut single sides with `doors`"),
        _ => return None,
    })
}

pub use staggered::not_drawn;
