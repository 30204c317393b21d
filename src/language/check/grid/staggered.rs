//! What is particular to the picture of a hex board.

use super::cells::BLANKS;
use super::text::GridText;
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::model::{Drawing, Symbol};

const HOW: &str = "put a blank between the cells of a row, and start each row one character to the \
                   left or right of the row above";

/// How many blanks stand before the leftmost cell.
pub fn margin(body: &str) -> usize {
    let indent = |line: &str| line.find(|char| !BLANKS.contains(&char));
    body.lines().filter_map(indent).min().unwrap_or(0)
}

pub fn not_drawn(head: Span) -> Diagnostic {
    Diagnostic::error(Code::BadGrid, head, "a hex board is drawn as a plain `grid \"\"\"`")
        .help(HOW)
}

/// The first cell that is out of step with the very first.
pub fn flaw(sources: &Sources, drawing: &Drawing, text: &GridText) -> Option<Diagnostic> {
    let place = |index: usize| (index / drawing.cols, index % drawing.cols);
    let parity = |(line, col)| (line % drawing.rows + col) % 2;
    let mut cells = (0..drawing.area())
        .filter(|&index| drawing.symbol_at(index) != Symbol::BLANK)
        .map(place);
    let first = cells.next()?;
    let odd = cells.find(|&cell| parity(cell) != parity(first))?;
    let [first, odd] = [first, odd].map(|(line, col)| text.span_of(sources, line, col));
    Some(
        Diagnostic::error(Code::BadGrid, odd, "this cell is not staggered like the others")
            .label("one character too far left or right")
            .related(first, "counted from this one")
            .help(HOW),
    )
}
