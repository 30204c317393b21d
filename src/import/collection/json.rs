//! Boards in JSON: an array of rows, each a string or an array of cells; or arrays of such boards.

use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::alphabet::Alphabet;
use super::transcript::Transcript;
use crate::check::cut;
use crate::diagnostic::text::char_at;
use crate::syntax::ast::PictureForm;

const SHAPES: &str = r##"write a board as `["..#", "#.."]` or as `[[0, 0, 1], [1, 0, 0]]`"##;
/// Boards, floors, rows and cells.
const DEEPEST: usize = 4;

pub fn opens(text: &str, alphabet: &Alphabet) -> bool {
    let inner = text.trim_start().strip_prefix('[').map(str::trim_start);
    !alphabet.names('[') && inner.is_some_and(|inner| inner.starts_with(['"', '[']))
}

pub fn read(text: &str, alphabet: &Alphabet, out: &mut Transcript) {
    for value in Deserializer::from_str(text).into_iter::<&RawValue>() {
        match value {
            Ok(value) => read_boards(value.get(), alphabet, out),
            Err(error) => {
                let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
                let place = char_at(line, error.column().saturating_sub(1));
                return out.report_bad(place, format!("this is not valid JSON: {error}"), SHAPES);
            }
        }
    }
}

/// The text of each item, if this is an array.
fn items(json: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    Some(items.into_iter().map(RawValue::get).collect())
}

/// What a string, a number or a truth value says.
fn spelling(json: &str) -> Option<String> {
    match serde_json::from_str(json).ok()? {
        Value::String(text) => Some(text),
        Value::Number(_) | Value::Bool(_) => Some(json.into()),
        _ => None,
    }
}

fn is_one(text: &str, form: PictureForm) -> bool {
    cut(text, form).count() == 1
}

/// 1 for a row, 2 for a floor, and so on, as far as its first item tells.
fn rank(json: &str, alphabet: &Alphabet, depth: usize) -> usize {
    let Some(all) = items(json).filter(|_| depth <= DEEPEST) else { return 1 };
    let is_cell = |item: &&str| {
        !item.starts_with('"') || spelling(item).is_some_and(|text| is_one(&text, alphabet.form))
    };
    match all.first() {
        Some(first) if first.starts_with('[') => 1 + rank(first, alphabet, depth + 1),
        // Strings that are in no outer array are rows, however short.
        Some(first) if depth == 0 && first.starts_with('"') || !all.iter().all(is_cell) => 2,
        _ => 1,
    }
}

fn read_boards(json: &str, alphabet: &Alphabet, out: &mut Transcript) {
    let (rank, highest) = (rank(json, alphabet, 0), 2 + usize::from(alphabet.lattice.has_floors));
    let parts = |json| items(json).unwrap_or_else(|| vec![json]);
    if rank > highest + 1 {
        return out.report_bad(&json[..1], "these arrays lie too deep to be boards", SHAPES);
    }
    for board in if rank > highest { parts(json) } else { vec![json] } {
        let floors = if rank.min(highest) == 3 { parts(board) } else { vec![board] };
        let rows = |floor| if rank > 1 { parts(floor) } else { vec![floor] };
        write_board(board, &floors.into_iter().map(rows).collect::<Vec<_>>(), alphabet, out);
    }
}

fn write_board(board: &str, floors: &[Vec<&str>], alphabet: &Alphabet, out: &mut Transcript) {
    let is_long =
        |cell: &str| spelling(cell).is_some_and(|text| !is_one(&text, PictureForm::Characters));
    let has_words = floors.iter().flatten().filter_map(|row| items(row)).flatten().any(is_long);
    let has_strings = floors.iter().flatten().any(|row| row.starts_with('"'));
    let form = match (has_strings, has_words) {
        (true, _) => alphabet.form,
        (_, true) => PictureForm::Words,
        _ => PictureForm::Characters,
    };
    for (index, floor) in floors.iter().enumerate() {
        (0..index.min(1)).for_each(|_| out.end_row());
        for row in floor {
            match items(row) {
                Some(cells) if !cells.is_empty() => {
                    cells.iter().for_each(|cell| write_cell(cell, form, out))
                }
                _ => write_string(row, out),
            }
            out.end_row();
        }
    }
    out.end_board(None, form, board);
}

fn write_string(json: &str, out: &mut Transcript) {
    match serde_json::from_str::<String>(json) {
        Ok(row) if row.is_empty() || row.contains('\n') => {
            out.report_bad(json, "this string is not one row", SHAPES)
        }
        Ok(row) if row == json[1..json.len() - 1] => out.copy(&json[1..json.len() - 1]),
        Ok(row) => out.write(&row, json),
        Err(_) => out.report_bad(json, "this is not a row", SHAPES),
    }
}

fn write_cell(json: &str, form: PictureForm, out: &mut Transcript) {
    match spelling(json).filter(|cell| is_one(cell, form) && !cell.contains('\n')) {
        Some(cell) => out.write(&cell, json),
        None => out.report_bad(json, "this is not one cell", SHAPES),
    }
    if form == PictureForm::Words {
        out.end_word();
    }
}
