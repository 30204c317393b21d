//! Cells that stand each in a field of its own, as in a table or an array.

use std::borrow::Cow;

use super::alphabet::Alphabet;
use super::transcript::Transcript;
use crate::language::check::{END_OF_FIELD, cut};
use crate::language::syntax::ast::PictureForm;

/// Past this, a float no longer holds every whole number.
const LARGEST_EXACT: f64 = 9e15;

/// The form in which `write` draws a board. A hex board can only be one of characters.
pub fn form(alphabet: &Alphabet) -> PictureForm {
    if alphabet.lattice.is_hex() { PictureForm::Characters } else { PictureForm::Fields }
}

/// Whether a text is one character as a reader sees it, which may be several code points.
pub fn is_one_character(text: &str) -> bool {
    text.len() == 1 || cut(text, PictureForm::Characters).count() == 1
}

/// Whether a text is a number such as `12`, `-1` or `1.5e+00`.
pub fn is_decimal(text: &str) -> bool {
    text.contains(|char: char| char.is_ascii_digit()) && text.parse::<f64>().is_ok()
}

/// The symbol that a program means when it prints a value: `1.0` and `True` are both `1`.
pub fn symbol_of<'v>(value: &'v str, alphabet: &Alphabet) -> Cow<'v, str> {
    if value.len() <= 1 || alphabet.names_symbol(value) {
        return value.into();
    }
    match value {
        "true" | "True" | "TRUE" if alphabet.names_char('1') => return "1".into(),
        "false" | "False" | "FALSE" if alphabet.names_char('0') => return "0".into(),
        _ => {}
    }
    // A comma is the decimal mark of many locales, and `+` is in the exponent of `1e+00`.
    if value.contains(['.', ',', '+'])
        && let Ok(number) = value.replace(',', ".").parse::<f64>()
        && number.fract() == 0.0
        && number.abs() < LARGEST_EXACT
    {
        return (number as i64).to_string().into();
    }
    value.into()
}

/// Whether a field looks like one cell, and not like a word or a whole row.
pub fn is_cell(field: &str, alphabet: &Alphabet) -> bool {
    let symbol = symbol_of(field, alphabet);
    let takes_any_word = alphabet.has_other && alphabet.form == PictureForm::Words;
    is_one_character(&symbol)
        || is_decimal(&symbol)
        || alphabet.names_symbol(&symbol)
        || takes_any_word && !symbol.contains(' ')
}

/// Whether a field looks like one cell, and some tile takes it.
pub fn is_tile(field: &str, alphabet: &Alphabet) -> bool {
    is_cell(field, alphabet) && alphabet.accepts(&symbol_of(field, alphabet))
}

/// Adds one cell to the row that is being written.
pub fn write(symbol: &str, published: &str, alphabet: &Alphabet, out: &mut Transcript) {
    let is_hex = alphabet.lattice.is_hex();
    if symbol == " " && !is_hex && !alphabet.accepts(symbol) {
        let help = "fill it in; or declare `tile ' '`, or `tile ' ' wall`, for such cells";
        return out.report_bad(published, "this cell is empty, and no tile names a blank", help);
    }
    // A word may be a symbol, unless it has a blank in it or the board is drawn with characters.
    let may_be_word = !symbol.contains(' ') && !is_hex;
    let is_several = !may_be_word && !is_one_character(symbol);
    if symbol.is_empty() || symbol.contains(['\n', END_OF_FIELD]) || is_several {
        return out.report_bad(published, "this is not one cell", "give each cell one symbol");
    }
    out.write(symbol, published);
    if !is_hex {
        out.end_field();
    }
}
