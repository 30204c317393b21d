//! CSV and TSV, as spreadsheets, R and pandas save them: a field to a cell.

mod delimiter;
mod frame;
mod record;

pub use delimiter::{delimiter, is_delimited};

use std::ops::Range;

use super::alphabet::Alphabet;
use super::lines::{self, Kind, Line};
use super::transcript::Transcript;
use super::{fields, names, strays};
use crate::base::diagnostic::counted;
use frame::Frame;
use record::Record;

pub fn read<'t>(text: &'t str, delimiter: u8, alphabet: &Alphabet, out: &mut Transcript<'t>) {
    let Some(records) = record::read_all(text, delimiter, out) else { return };
    let width = records.iter().map(Record::len).max().unwrap_or(0);
    let line =
        |record: &Record<'t>| Line { text: record.text, kind: kind_of(record, width, alphabet) };
    let mut lines: Vec<Line> = records.iter().map(line).collect();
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
            Kind::Row if !has_blank_cells && record.filled().next().is_none() => {
                line.kind = Kind::Blank;
            }
            Kind::Prose => line.text = record.unpadded(),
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
            write_floor(&Frame::of(rows, has_blank_cells, alphabet, out), alphabet, out);
        }
        let published = out.stretch(records[board.start].text, records[board.end - 1].text);
        out.end_board(name, fields::form(alphabet), published);
    }
}

/// `width` is that of the widest record.
fn kind_of<'t>(record: &Record<'t>, width: usize, alphabet: &Alphabet) -> Kind<'t> {
    if record.filled().next().is_none() {
        let has_fields = record.len() > 1 || record.text.contains('"');
        return if has_fields { Kind::Row } else { Kind::Blank };
    }
    // Between semicolons, `; 1` is a name unless the rows have just two fields.
    let is_number_name = record.text.starts_with("; ") && record.len() == 2 && width > 2;
    let is_all_tiles = record.filled().all(|field| fields::is_tile(field, alphabet));
    if is_all_tiles && record.len() > 1 && !is_number_name {
        return Kind::Row;
    }
    let text = record.unpadded();
    let starts_with_empty_field = record.text.starts_with(';') && record.get(0).is_empty();
    match lines::marked(text) {
        _ if delimiter::declared(record.text).is_some() => Kind::Note,
        Some(_) if starts_with_empty_field && record.filled().count() > 1 => Kind::Row,
        Some(Kind::Blank) => Kind::Row,
        Some(kind) => kind,
        None if !is_text(record, width, alphabet) => Kind::Row,
        None if lines::keyed(text).is_some() => Kind::Note,
        None => lines::prose(text),
    }
}

/// A title fills one field, or a few if it has commas. A header fills all but the corner.
fn is_text(record: &Record, width: usize, alphabet: &Alphabet) -> bool {
    let text = record.unpadded();
    let is_tight_row = !alphabet.has_other && alphabet.stranger(text, alphabet.form).is_none();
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
fn warn_of_cuts(lines: &[Line], records: &[Record], boards: &[Range<usize>], out: &mut Transcript) {
    for pair in boards.windows(2) {
        let above = &pair[0];
        let below = &pair[1];
        let has_no_title = lines[above.end..below.start]
            .iter()
            .all(|line| line.kind == Kind::Blank);
        let is_as_wide = records[above.start].len() == records[below.start].len();
        if has_no_title && is_as_wide && (above.len() != below.len() || above.len() == 1) {
            let message = "this empty row is read as the end of a board, but could lie within one";
            let help = "if another board follows, give it a title; if not, remove this row";
            out.warn(records[above.end].text, message, help);
        }
    }
}

fn write_floor(frame: &Frame, alphabet: &Alphabet, out: &mut Transcript) {
    let mut warns_of_other = alphabet.has_other && !alphabet.allows_blanks();
    for row in frame.rows {
        let mut count = 0;
        for (value, published) in row.fields().take(frame.columns.end).skip(frame.columns.start) {
            // R writes `NA` for an empty cell.
            let is_blank = value.is_empty() || value == "NA" && !alphabet.spells(value);
            if is_blank && std::mem::take(&mut warns_of_other) {
                let message = "no tile names a blank, so empty fields are read as `tile other`";
                out.warn(published, message, "fill them in, or declare `tile ' '`");
            }
            let symbol = if is_blank { " ".into() } else { fields::symbol_of(value, alphabet) };
            fields::write(&symbol, published, alphabet, out);
            count += 1;
        }
        // Without a tile for blanks, the checker refuses a short row.
        if count < frame.columns.len() && alphabet.allows_blanks() {
            let message = format!(
                "this row has {}, but another has {}",
                counted(count, "field"),
                frame.columns.len()
            );
            out.warn(row.text, message, "it is filled with blanks at its end; add what is missing");
        }
        out.end_row();
    }
}
