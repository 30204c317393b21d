//! What is particular to the picture of a hex board, whose rows are staggered like bricks.

use super::cells::BLANKS;
use super::text::ReadGrid;
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::model::Symbol;

const HOW_TO_DRAW: &str = "put a blank between the cells of a row, and start each row one \
                           character to the left or right of the row above";

/// How many blanks stand before the leftmost cell.
pub fn margin(body: &str) -> usize {
    let indent = |line: &str| line.find(|char| !BLANKS.contains(&char));
    body.lines().filter_map(indent).min().unwrap_or(0)
}

/// The error for a hex board that is given in any other form than characters.
pub fn not_drawn(span: Span) -> Diagnostic {
    Diagnostic::error(Code::BadGrid, span, "a hex board is drawn as a plain `grid \"\"\"`")
        .help(HOW_TO_DRAW)
}

/// The error for the first cell that is out of step with the very first.
pub fn misplaced_cell(sources: &Sources, grid: &ReadGrid) -> Option<Diagnostic> {
    let ReadGrid { drawing, text } = grid;
    // As on a chessboard, all cells must stand on one colour. Each floor counts its rows anew.
    let parity = |index: usize| {
        let row = index / drawing.cols % drawing.rows;
        (row + index % drawing.cols) % 2
    };
    let mut cells = (0..drawing.area()).filter(|&index| drawing.symbol_at(index) != Symbol::BLANK);
    let first = cells.next()?;
    let misplaced = cells.find(|&index| parity(index) != parity(first))?;

    let span_of = |index| text.span_of(sources, index / drawing.cols, index % drawing.cols);
    let message = "this cell is not staggered like the others";
    let error = Diagnostic::error(Code::BadGrid, span_of(misplaced), message)
        .label("one character too far left or right")
        .related(span_of(first), "counted from this one")
        .help(HOW_TO_DRAW);
    Some(error)
}
