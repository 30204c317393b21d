//! Reads a grid of characters, words or fields: one line of text for each row.

use super::cells::{BLANKS, cut};
use super::size::too_large;
use super::text::{GridText, ReadGrid, span_of_slice};
use super::{indentation, ragged};
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::check::blueprint::PictureLine;
use crate::language::check::findings::Findings;
use crate::language::model::{Board, Drawing, Pen, Symbol};
use crate::language::syntax::ast::{Picture, PictureForm};

/// What the blanks in and around a row are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blanks {
    /// Those around a row mean nothing, so all rows must be equally long.
    Ignored,
    /// They are cells, because a tile names `' '`.
    Cells,
    /// They are the gaps of a hex board, whose first column comes after `margin` of them.
    Gaps { margin: usize },
}

/// Reads one floor. Gives `None` if it has an error.
pub fn read(
    sources: &Sources,
    line: PictureLine,
    blanks: Blanks,
    findings: &mut Findings,
) -> Option<ReadGrid> {
    let picture = line.picture;
    let form = picture.form;
    let body = sources.text(picture.body);
    let rows = findings.or_report(trimmed_rows(sources, picture, blanks))?;
    let widths: Vec<usize> = rows.iter().map(|row| width_of(row, form)).collect();
    let cols = widths.iter().copied().max().unwrap_or(0);
    let mut text = GridText {
        form,
        rows: rows
            .iter()
            .map(|row| span_of_slice(picture.body, body, row))
            .collect(),
        posts: Vec::new(),
        trailing_blanks: None,
    };
    if blanks == Blanks::Ignored && widths.iter().any(|&width| width != cols) {
        ragged::report(sources, &text, &widths, findings);
        return None;
    }
    if rows.len().saturating_mul(cols) > Board::MAX_CELLS {
        findings.report(too_large(&[rows.len(), cols], line.keyword));
        return None;
    }
    if form == PictureForm::Characters {
        match blanks {
            Blanks::Ignored => indentation::lint(sources, picture.body, findings),
            Blanks::Cells => {
                text.trailing_blanks = overhanging_blanks(sources, &text, &widths, cols);
            }
            Blanks::Gaps { .. } => {}
        }
    }
    Some(ReadGrid { drawing: draw(&rows, &widths, cols, form), text })
}

/// The text of each row, less what is around its cells.
fn trimmed_rows(
    sources: &Sources,
    picture: Picture,
    blanks: Blanks,
) -> Result<Vec<&str>, Box<Diagnostic>> {
    let lines = sources.text(picture.body).lines();
    let mut rows: Vec<&str> = match (picture.form, blanks) {
        (PictureForm::Fields, _) => lines.collect(),
        // Where a blank is a cell, an empty line is a row of them.
        (PictureForm::Characters, Blanks::Cells) => return dedented(sources, picture),
        (_, Blanks::Cells) => return Ok(lines.map(|line| line.trim_matches(BLANKS)).collect()),
        (_, Blanks::Gaps { margin }) => lines
            .filter_map(|line| line.trim_end_matches(BLANKS).get(margin..))
            .collect(),
        (_, Blanks::Ignored) => lines.map(|line| line.trim_matches(BLANKS)).collect(),
    };
    rows.retain(|row| !row.is_empty());
    Ok(rows)
}

/// The rows, less the closing fence's indentation and their trailing blanks.
fn dedented(sources: &Sources, picture: Picture) -> Result<Vec<&str>, Box<Diagnostic>> {
    let body = sources.text(picture.body);
    let indent = sources.text(picture.indent);
    let mut rows = Vec::new();
    for line in body.lines() {
        let visible = line.trim_end_matches(BLANKS);
        if visible.is_empty() {
            // Even an empty row is a slice of its line, so that it has a place in the file.
            let start = line.len().min(indent.len());
            rows.push(&line[start..start]);
        } else if let Some(row) = visible.strip_prefix(indent) {
            rows.push(row);
        } else {
            return Err(badly_indented(span_of_slice(picture.body, body, visible), picture).into());
        }
    }
    Ok(rows)
}

fn badly_indented(row: Span, picture: Picture) -> Diagnostic {
    let start = picture.indent.end;
    let fence = Span { start, end: start + "\"\"\"".len() as u32, ..picture.indent };
    Diagnostic::error(Code::BadGrid, row, "this row is not indented like its closing fence")
        .related(fence, "the rows start in this column")
        .help("a blank is a cell here, so start each row with the same blanks or tabs as the fence")
}

/// Whether each byte of a row is a cell. Large boards are mostly such, and are read faster so.
fn has_cell_per_byte(row: &str, form: PictureForm) -> bool {
    form == PictureForm::Characters && row.is_ascii()
}

fn width_of(row: &str, form: PictureForm) -> usize {
    if has_cell_per_byte(row, form) { row.len() } else { cut(row, form).count() }
}

/// Fills each row up to `cols` with blanks.
fn draw(rows: &[&str], widths: &[usize], cols: usize, form: PictureForm) -> Drawing {
    let mut pen = Pen::new(1, rows.len(), cols);
    for (row, &width) in rows.iter().zip(widths) {
        if has_cell_per_byte(row, form) {
            pen.put_ascii(row.as_bytes());
        } else {
            for cell in cut(row, form) {
                pen.put(Symbol::new(cell));
            }
        }
        for _ in width..cols {
            pen.put(Symbol::BLANK);
        }
    }
    pen.finish()
}

/// The first blanks at the end of a row that reach beyond the board's last column.
fn overhanging_blanks(
    sources: &Sources,
    text: &GridText,
    widths: &[usize],
    cols: usize,
) -> Option<Span> {
    for (row, &width) in text.rows.iter().zip(widths) {
        let after = &sources.get(row.file).text.as_bytes()[row.end as usize..];
        let blanks = after.iter().take_while(|&&byte| byte == b' ').count();
        if width + blanks > cols {
            return Some(Span { start: row.end, end: row.end + blanks as u32, ..*row });
        }
    }
    None
}
