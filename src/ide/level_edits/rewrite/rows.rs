//! Redraws a grid of characters or of words, with each row laid out as the author's was.

use unicode_width::UnicodeWidthStr;

use super::revision::{OldPicture, Revision};
use crate::base::diagnostic::Span;
use crate::language::check::GridText;
use crate::language::model::{Drawing, Symbol};
use crate::language::syntax::ast::PictureForm;

/// The lines that hold the rows before the change.
pub fn lines(revision: &Revision, grid: &GridText) -> Vec<Span> {
    let around = |row: &Span| revision.line_around(row.start as usize);
    let mut lines: Vec<Span> = grid.rows().iter().map(around).collect();

    // The rows that fill up a short floor have no lines of their own.
    lines.dedup();
    lines
}

/// The new lines of each floor.
pub fn redrawn(revision: &Revision, picture: OldPicture, drawing: &Drawing) -> Vec<Vec<String>> {
    let old = picture.drawing;
    let lattice = revision.draft.blueprint.lattice();
    let mut floors = Vec::new();
    for floor in 0..drawing.floors {
        let mut lines = Vec::new();
        for row in 0..drawing.rows {
            // A new row or floor is laid out like the last old one.
            let model = floor.min(old.floors - 1) * old.rows + row.min(old.rows - 1);
            let symbols = row_of(drawing, floor * drawing.rows + row);
            lines.push(line_like(revision, picture, model, &symbols));
        }

        // On these boards an empty line is no row.
        if lattice.is_hex() || lattice.has_floors {
            lines.retain(|line| !line.is_empty());
        }
        floors.push(lines);
    }
    floors
}

/// The symbols of a row. Rows count from 0, through all floors.
fn row_of(drawing: &Drawing, row: usize) -> Vec<Symbol> {
    let first = row * drawing.cols;
    (first..first + drawing.cols)
        .map(|index| drawing.symbol_at(index))
        .collect()
}

/// A line for some symbols, laid out like the old row `model`.
fn line_like(revision: &Revision, old: OldPicture, model: usize, symbols: &[Symbol]) -> String {
    let grid = old.text;
    let mut row = grid.rows()[model];
    let is_written = row.start < row.end;
    if is_written && row_of(old.drawing, model) == symbols {
        let line = revision.line_around(row.start as usize);
        return revision.text(line).trim_end().into();
    }

    // An empty row does not show where the rows start.
    if !is_written && let Some(&written) = grid.rows().iter().find(|row| row.start < row.end) {
        row = written;
    }
    let mut line = text_before(revision, row).to_owned();
    if grid.form == PictureForm::Words {
        let columns = word_columns(revision, grid, model);
        for (index, symbol) in symbols.iter().enumerate() {
            if index > 0 {
                let column = columns.get(index).copied().unwrap_or(0);
                line += &" ".repeat(column.saturating_sub(line.width()).max(1));
            }
            line += &symbol.to_string();
        }
    } else {
        line.extend(symbols.iter().map(Symbol::to_string));
    }
    line.trim_end().into()
}

/// The column in which each word of a row starts, and then the one in which a further word would.
fn word_columns(revision: &Revision, grid: &GridText, row: usize) -> Vec<usize> {
    let start = |span: Span| text_before(revision, span).width();
    let end = |span: &Span| start(*span) + revision.text(*span).width();
    let words = grid.cells(&revision.document.sources, row);
    let further = grid.rows().iter().map(end).max().map(|widest| widest + 1);
    words.into_iter().map(start).chain(further).collect()
}

/// What stands before a span on its line.
fn text_before<'d>(revision: &Revision<'d>, span: Span) -> &'d str {
    let line = revision.line_around(span.start as usize);
    revision.text(Span { end: span.start, ..line })
}
