//! CSV and TSV, as spreadsheets, R and pandas save them: a field to a cell.

mod delimiter;
mod record;
mod region;

pub use delimiter::{delimiter, is_delimited};

use std::ops::Range;

use super::common::{Alphabet, LineKind, TextLine, Transcript, fields, lines, names, strays};
use crate::base::diagnostic::counted;
use record::{TableField, TableRecord};
use region::CellRegion;

pub fn read<'t>(text: &'t str, delimiter: u8, alphabet: &Alphabet, out: &mut Transcript<'t>) {
    let Some(records) = record::read_all(text, delimiter, out) else { return };
    let width = records.iter().map(TableRecord::len).max().unwrap_or(0);
    let mut lines: Vec<TextLine> = records
        .iter()
        .map(|record| TextLine { text: record.text, kind: kind_of(record, width, alphabet) })
        .collect();
    lines::hide_comment_blocks(&mut lines);

    // Where an empty field is no cell, a row of them is how a spreadsheet saves a blank line.
    let has_gaps = || {
        lines
            .iter()
            .zip(&records)
            .any(|(line, record)| line.is_drawn() && record.has_gap())
    };
    let has_blank_cells = alphabet.allows_blanks() || alphabet.has_other && has_gaps();
    for (line, record) in lines.iter_mut().zip(&records) {
        match line.kind {
            LineKind::Row if !has_blank_cells && record.is_blank() => {
                line.kind = LineKind::Blank;
            }
            LineKind::Prose => line.text = record.unpadded(),
            _ => {}
        }
    }

    strays::warn(&lines, |index| records[index].len(), alphabet, out);
    let boards = lines::boards(&lines, alphabet.lattice.has_floors);
    if !alphabet.lattice.has_floors {
        warn_of_cuts(&lines, &records, &boards, out);
    }
    for (board, name) in boards.iter().zip(names::of(&lines, &boards, out)) {
        for floor in lines::boards(&lines[board.clone()], false) {
            if floor.start > 0 {
                out.end_row();
            }
            let rows = &records[board.clone()][floor];
            let region = CellRegion::of(rows, has_blank_cells, alphabet, out);
            write_floor(&region, alphabet, out);
        }
        let published = out.stretch(records[board.start].text, records[board.end - 1].text);
        out.end_board(name, fields::form(alphabet), published);
    }
}

/// What a record is by itself. `width` is that of the widest record.
fn kind_of<'t>(record: &TableRecord<'t>, width: usize, alphabet: &Alphabet) -> LineKind<'t> {
    if record.is_blank() {
        let has_fields = record.len() > 1 || record.text.contains('"');
        return if has_fields { LineKind::Row } else { LineKind::Blank };
    }
    // Between semicolons, `; 1` is a name unless the rows have just two fields.
    let is_number_name = record.text.starts_with("; ") && record.len() == 2 && width > 2;
    let is_all_tiles = record.filled().all(|field| fields::is_tile(field, alphabet));
    if is_all_tiles && record.len() > 1 && !is_number_name {
        return LineKind::Row;
    }
    if delimiter::declared(record.text).is_some() {
        return LineKind::Note;
    }
    let text = record.unpadded();
    // A semicolon at the start may end an empty field, and then it is no mark of a name.
    let starts_with_empty_field = record.text.starts_with(';') && record.get(0).is_empty();
    match lines::marked(text) {
        Some(_) if starts_with_empty_field && record.filled().count() > 1 => LineKind::Row,
        Some(LineKind::Blank) => LineKind::Row,
        Some(kind) => kind,
        None if !is_text(record, width, alphabet) => LineKind::Row,
        None if lines::keyed(text).is_some() => LineKind::Note,
        None => lines::prose(text),
    }
}

/// Whether a record is prose. A title fills one field, or a few if it has commas, while a header
/// fills all but the corner.
fn is_text(record: &TableRecord, width: usize, alphabet: &Alphabet) -> bool {
    let text = record.unpadded();
    let is_tight_row = !alphabet.has_other && alphabet.first_unknown(text, alphabet.form).is_none();
    if is_tight_row {
        return false;
    }
    if record.len() == 1 {
        return !fields::is_tile(text, alphabet) || strays::has_word(text) && width > 1;
    }
    let is_phrase = record.len() < width && record.text.contains(", ");
    let is_sparse = is_phrase || 2 * record.filled().count() <= width;
    let has_cell = record.filled().any(|field| fields::is_cell(field, alphabet));
    is_sparse && !has_cell && record.filled().any(strays::has_word)
}

/// To most programs an empty row in a table means nothing, but here it parts two boards. So it is
/// doubted between blocks that are equally wide, unless they are equally high too.
fn warn_of_cuts(
    lines: &[TextLine],
    records: &[TableRecord],
    boards: &[Range<usize>],
    out: &mut Transcript,
) {
    for pair in boards.windows(2) {
        let above = &pair[0];
        let below = &pair[1];
        let has_no_title = lines[above.end..below.start]
            .iter()
            .all(|line| line.kind == LineKind::Blank);
        let is_as_wide = records[above.start].len() == records[below.start].len();
        if has_no_title && is_as_wide && (above.len() != below.len() || above.len() == 1) {
            let message = "this empty row is read as the end of a board, but could lie within one";
            let help = "if another board follows, give it a title; if not, remove this row";
            out.warn(records[above.end].text, message, help);
        }
    }
}

fn write_floor(region: &CellRegion, alphabet: &Alphabet, out: &mut Transcript) {
    // One warning is enough for a floor.
    let mut warns_of_other = alphabet.has_other && !alphabet.allows_blanks();
    for row in region.rows {
        let mut count = 0;
        let cells = row.fields().take(region.columns.end).skip(region.columns.start);
        for TableField { value, published } in cells {
            // R writes `NA` for an empty cell.
            let is_blank = value.is_empty() || value == "NA" && !alphabet.names_symbol(value);
            if is_blank && warns_of_other {
                warns_of_other = false;
                let message = "no tile names a blank, so empty fields are read as `tile other`";
                out.warn(published, message, "fill them in, or declare `tile ' '`");
            }
            let symbol = if is_blank { " ".into() } else { fields::symbol_of(value, alphabet) };
            fields::write(&symbol, published, alphabet, out);
            count += 1;
        }
        // Without a tile for blanks, the checker refuses a short row.
        if count < region.columns.len() && alphabet.allows_blanks() {
            let message = format!(
                "this row has {}, but another has {}",
                counted(count, "field"),
                region.columns.len()
            );
            out.warn(row.text, message, "it is filled with blanks at its end; add what is missing");
        }
        out.end_row();
    }
}
