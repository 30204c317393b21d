//! Reads a whole picture, floor by floor, in the way that its form and its board call for.

use super::rows::{self, Blanks};
use super::size::too_large;
use super::text::ReadGrid;
use super::{floors, staggered, thin_walls};
use crate::base::diagnostic::{Code, Diagnostic, Sources};
use crate::language::check::blueprint::{Blueprint, PictureLine};
use crate::language::check::findings::Findings;
use crate::language::model::{Board, Pattern, Symbol, Topology};
use crate::language::syntax::ast::{Picture, PictureForm};

/// Reads a picture for the board of `blueprint`. Gives `None` if it has an error.
pub fn read(
    sources: &Sources,
    line: PictureLine,
    blueprint: &Blueprint,
    findings: &mut Findings,
) -> Option<ReadGrid> {
    let lattice = blueprint.lattice();
    let body = sources.text(line.picture.body);
    if let Some(error) = unreadable(body, line, lattice.pattern) {
        findings.report(error);
        return None;
    }
    let blanks = if lattice.is_hex() {
        Blanks::Gaps { margin: staggered::margin(body) }
    } else if blueprint.palette.names(Symbol::BLANK) {
        Blanks::Cells
    } else {
        Blanks::Ignored
    };
    let grid = if lattice.has_floors {
        read_floors(sources, line, blanks, blueprint, findings)?
    } else {
        floors::lint_fused(sources, line.picture, blanks, findings);
        read_floor(sources, line, blanks, blueprint, findings)?
    };
    if lattice.is_hex()
        && let Some(error) = staggered::misplaced_cell(sources, &grid)
    {
        findings.report(error);
        return None;
    }
    Some(grid)
}

/// Does the same as `read`, for a picture that is meant to have the size of this `board`.
pub fn read_over(
    board: Topology,
    sources: &Sources,
    line: PictureLine,
    blueprint: &Blueprint,
    findings: &mut Findings,
) -> Option<ReadGrid> {
    let ReadGrid { mut drawing, text } = read(sources, line, blueprint, findings)?;
    // Blanks at the end of a row are not read, so where they are cells it may seem narrower.
    let is_narrower =
        drawing.floors == board.floors && drawing.rows == board.rows && drawing.cols < board.cols;
    if is_narrower && blueprint.palette.names(Symbol::BLANK) {
        drawing = floors::widened(drawing, board.cols);
    }
    Some(ReadGrid { drawing, text })
}

fn read_floors(
    sources: &Sources,
    line: PictureLine,
    blanks: Blanks,
    blueprint: &Blueprint,
    findings: &mut Findings,
) -> Option<ReadGrid> {
    let mut parts = Vec::new();
    for body in floors::paragraphs(sources, line.picture.body) {
        let floor = PictureLine { picture: Picture { body, ..line.picture }, ..line };
        parts.push(read_floor(sources, floor, blanks, blueprint, findings)?);
    }
    floors::stack(&parts, blanks, line.keyword, findings)
}

fn read_floor(
    sources: &Sources,
    line: PictureLine,
    blanks: Blanks,
    blueprint: &Blueprint,
    findings: &mut Findings,
) -> Option<ReadGrid> {
    match line.picture.form {
        PictureForm::Walls => findings.or_report(thin_walls::read(sources, line, blueprint)),
        _ => rows::read(sources, line, blanks, findings),
    }
}

/// The error for a picture that no reader need look at.
fn unreadable(body: &str, line: PictureLine, pattern: Pattern) -> Option<Diagnostic> {
    let error = |message| Diagnostic::error(Code::BadGrid, line.keyword, message);
    if body.trim().is_empty() {
        let help = "draw at least one row between the fences, or write `grid 3 x 3 of '.'`";
        return Some(error("this grid has no cells").help(help));
    }
    // The readers keep something for each line, so too many lines are refused before that.
    if body.len() > Board::MAX_CELLS && body.lines().nth(Board::MAX_CELLS).is_some() {
        return Some(too_large(&[body.lines().count(), 1], line.keyword));
    }
    match (pattern, line.picture.form) {
        (Pattern::Hex, form) if form != PictureForm::Characters => {
            Some(staggered::not_drawn(line.keyword))
        }
        (Pattern::Diagonal, PictureForm::Walls) => {
            let help = "draw a plain `grid`, and shut single sides with `doors`";
            Some(error("a diagonal board has no thin walls").help(help))
        }
        _ => None,
    }
}
