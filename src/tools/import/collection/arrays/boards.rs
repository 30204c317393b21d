//! Takes boards, floors, rows and cells from arrays, by how deep they lie.

use super::literal::{Literal, LiteralKind, SHAPES};
use super::statement::ArrayStatement;
use crate::language::check::cut;
use crate::language::syntax::ast::PictureForm;
use crate::tools::import::collection::common::{Alphabet, Transcript, fields};

// These are the ranks of arrays: how many indexes it takes to reach a cell.
const ROW: usize = 1;
const FLOOR: usize = 2;
const FLOORS: usize = 3;

/// The rows of one floor.
type FloorRows<'v, 't> = Vec<&'v Literal<'t>>;

/// Whether a value is a string, or an array of single cells.
fn is_flat(value: &Literal) -> bool {
    let is_cell = |item: &Literal| match &item.kind {
        LiteralKind::Bare => true,
        LiteralKind::Quoted(text) => text.is_empty() || fields::is_one_character(text),
        LiteralKind::List(_) => false,
    };
    value.items().is_none_or(|items| items.iter().all(is_cell))
}

/// A loop that prints a board puts each row on a line, with no brackets around them all.
pub fn are_rows_of_one_board(above: &ArrayStatement, below: &ArrayStatement) -> bool {
    let is_unnamed = above.declaration.is_empty() && below.name.is_none();
    is_unnamed && below.follows_closely && is_flat(&above.value) && is_flat(&below.value)
}

/// The rank of a value, as far as its first item tells.
fn rank(value: &Literal, is_outermost: bool, alphabet: &Alphabet) -> usize {
    let Some(items @ [first, ..]) = value.items() else { return ROW };
    let is_row = |item: &Literal| match &item.kind {
        // Strings that are in no outer array are rows, however short.
        LiteralKind::Quoted(text) => is_outermost || cut(text, alphabet.form).count() > 1,
        _ => false,
    };
    match first.items() {
        Some(_) => 1 + rank(first, false, alphabet),
        None if items.iter().any(is_row) => FLOOR,
        None => ROW,
    }
}

/// The items of an array. Anything else stands for itself, and is refused as a row if it is none.
fn parts<'v, 't>(value: &'v Literal<'t>) -> Vec<&'v Literal<'t>> {
    match value.items() {
        Some(items @ [_, ..]) => items.iter().collect(),
        _ => vec![value],
    }
}

/// Writes the boards of one statement, or the board whose rows are several.
pub fn write(group: &[ArrayStatement], alphabet: &Alphabet, out: &mut Transcript) {
    let first = &group[0];
    if let [_, .., last] = group {
        let rows = group.iter().map(|statement| &statement.value).collect();
        let form = write_floors(&[rows], alphabet, out);
        let published = out.stretch(first.value.published, last.value.published);
        return out.end_board(first.name, form, published);
    }

    check_declared_sizes(first, out);
    let rank = rank(&first.value, true, alphabet);
    let board_rank = if alphabet.lattice.has_floors { FLOORS } else { FLOOR };
    if rank > board_rank + 1 {
        let opener = &first.value.published[..1];
        return out.report_bad(opener, "these arrays lie too deep to be boards", SHAPES);
    }
    let boards = if rank > board_rank { parts(&first.value) } else { vec![&first.value] };
    let name = if boards.len() == 1 { first.name } else { None };
    for board in boards {
        let floors = match rank.min(board_rank) {
            ROW => vec![vec![board]],
            FLOOR => vec![parts(board)],
            _ => parts(board).into_iter().map(parts).collect(),
        };
        let form = write_floors(&floors, alphabet, out);
        out.end_board(name, form, board.published);
    }
}

/// Warns if a declared size is not that of the array, since C would fill it up, or fold a flat list
/// into rows.
fn check_declared_sizes(statement: &ArrayStatement, out: &mut Transcript) {
    let mut value = Some(&statement.value);
    for after_bracket in statement.declaration.split('[').skip(1) {
        let Some((size, _)) = after_bracket.split_once(']') else { return };
        let items = value.and_then(Literal::items);
        // A string is often given more room than it needs.
        let is_string = value.is_some_and(|value| matches!(value.kind, LiteralKind::Quoted(_)));
        if !is_string
            && let Ok(declared) = size.trim().parse::<usize>()
            && items.is_none_or(|items| items.len() != declared)
        {
            let help =
                "only the cells that are written are read; write each row in full, in braces";
            return out.warn(size, "the array that follows does not have this size", help);
        }
        value = items.and_then(|items| items.first());
    }
}

/// Writes one board, and gives the form in which it is drawn.
fn write_floors(floors: &[FloorRows], alphabet: &Alphabet, out: &mut Transcript) -> PictureForm {
    // Strings of words or of walls can only be cut up as the rules' own grids are.
    let has_only_strings = floors
        .iter()
        .flatten()
        .all(|row| matches!(row.kind, LiteralKind::Quoted(_)));
    let is_drawn = has_only_strings && alphabet.form != PictureForm::Characters;
    for (index, floor) in floors.iter().enumerate() {
        if index > 0 {
            out.end_row();
        }
        for row in floor {
            match &row.kind {
                LiteralKind::List(cells) if !cells.is_empty() => {
                    for cell in cells {
                        write_cell(cell, alphabet, out);
                    }
                }
                LiteralKind::Quoted(text) if !text.is_empty() && !text.contains(['\n', '\0']) => {
                    write_string(text, row.published, is_drawn, alphabet, out);
                }
                _ => out.report_bad(row.published, "this is not one row", SHAPES),
            }
            out.end_row();
        }
    }
    if is_drawn { alphabet.form } else { fields::form(alphabet) }
}

/// Writes a row that is a string: whole if it `is_drawn` like the rules' grids, or else cell by
/// cell.
fn write_string(
    text: &str,
    published: &str,
    is_drawn: bool,
    alphabet: &Alphabet,
    out: &mut Transcript,
) {
    // Only in a string without escapes does each cell have a place of its own.
    let inside = &published[1..published.len() - 1];
    let has_escapes = text != inside;
    if is_drawn && has_escapes {
        out.write(text, published);
    } else if is_drawn {
        out.copy(inside);
    } else if has_escapes {
        for cell in cut(text, alphabet.form) {
            fields::write(cell, published, alphabet, out);
        }
    } else {
        for cell in cut(inside, alphabet.form) {
            fields::write(cell, cell, alphabet, out);
        }
    }
}

fn write_cell(cell: &Literal, alphabet: &Alphabet, out: &mut Transcript) {
    let published = cell.published;
    let is_missing = || {
        ["null", "None", "undefined", "nan", "NaN"].contains(&published)
            && !alphabet.names_symbol(published)
    };
    match &cell.kind {
        LiteralKind::Bare if !is_missing() => {
            fields::write(&fields::symbol_of(published, alphabet), published, alphabet, out);
        }
        LiteralKind::Quoted(text) if text.is_empty() => {
            fields::write(" ", published, alphabet, out);
        }
        LiteralKind::Quoted(text) => fields::write(text, published, alphabet, out),
        _ => out.report_bad(published, "this is not one cell", SHAPES),
    }
}
