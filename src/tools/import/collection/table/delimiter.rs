//! Finds out whether a text is a table, and what parts its fields.

use super::record::bare;
use crate::language::syntax::ast::PictureForm;
use crate::tools::import::collection::common::measure::possible_sizes;
use crate::tools::import::collection::common::{Alphabet, Measure, fields, lines, strays};

/// Of two that do equally well, the first is taken: a comma may be a decimal mark.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
/// These are common in drawn boards, so they count only in a file that is named as a table.
const RARE_DELIMITERS: [u8; 1] = [b'|'];
/// Lines enough to compare the delimiters on, so that a large table is not split several times.
const SAMPLE_LINES: usize = 200;

/// The delimiter that a line such as Excel's `sep=;` names.
pub fn declared(line: &str) -> Option<u8> {
    match line.trim_matches('"').strip_prefix("sep=")?.as_bytes() {
        [delimiter] => Some(*delimiter),
        _ => None,
    }
}

/// Whether this delimiter parts a line into fields of which most look like cells.
pub fn is_delimited(line: &str, delimiter: u8, alphabet: &Alphabet) -> bool {
    let delimiter = char::from(delimiter);
    let filled = || line.split(delimiter).map(bare).filter(|field| !field.is_empty());
    let cells = || filled().filter(|field| fields::is_cell(field, alphabet));
    line.contains(delimiter) && 2 * cells().count() > filled().count()
}

/// The delimiter of a text, or `None` if it is no table. `is_named_table` says whether the file's
/// ending calls it one.
pub fn delimiter(text: &str, is_named_table: bool, alphabet: &Alphabet) -> Option<u8> {
    let first = text.lines().find(|line| !line.trim().is_empty())?;
    if let Some(delimiter) = declared(first) {
        return Some(delimiter);
    }
    if !is_named_table && alphabet.form == PictureForm::Walls {
        return None;
    }
    let best = candidates(first, is_named_table, alphabet)
        .into_iter()
        .filter(|&delimiter| memchr::memchr(delimiter, text.as_bytes()).is_some())
        .filter_map(|delimiter| {
            Some((delimiter, score(text, delimiter, is_named_table, alphabet)?))
        })
        // Of equals `max_by_key` takes the last, and the first is wanted.
        .rev()
        .max_by_key(|&(_, score)| score);
    let Some((delimiter, _)) = best else {
        // A table of one column, or of empty fields, has nothing to compare.
        let has_marks =
            first.starts_with('"') || text.contains(',') && !has_plain_row(text, b',', alphabet);
        return (is_named_table && has_marks).then_some(b',');
    };
    let is_plain = starts_with_size(text, delimiter)
        || !is_named_table && has_plain_row(text, delimiter, alphabet);
    (!is_plain).then_some(delimiter)
}

/// The delimiters that are worth trying on a text with this first line, the likeliest first.
fn candidates(first_line: &str, is_named_table: bool, alphabet: &Alphabet) -> Vec<u8> {
    let mut candidates = DELIMITERS.to_vec();
    if is_named_table {
        candidates.extend(RARE_DELIMITERS);
    } else {
        candidates.retain(|&delimiter| !alphabet.names_char(delimiter.into()));
    }
    // R's `write.table` puts blanks between quoted labels, and NumPy's `savetxt` between floats.
    let has_labels =
        first_line.starts_with('"') && first_line.contains("\" \"") && !alphabet.names_char('"');
    let is_float = |word: &str| word.contains("e+") && fields::is_decimal(word);
    if has_labels || first_line.split(' ').all(is_float) {
        candidates.push(b' ');
    }
    candidates
}

/// How many cells a delimiter finds in a sample of the text, or `None` if it finds no row at all.
fn score(text: &str, delimiter: u8, is_named_table: bool, alphabet: &Alphabet) -> Option<usize> {
    text.lines()
        .filter(|line| line.contains(char::from(delimiter)))
        // A line that starts with a semicolon may be a name, so it proves nothing by itself.
        .filter(|line| is_named_table || lines::marked(line).is_none())
        .take(SAMPLE_LINES)
        .filter(|line| is_delimited(line, delimiter, alphabet))
        .map(|line| whole_cells(line, delimiter, alphabet))
        .reduce(|sum, cells| sum + cells)
}

/// The number of a line's fields, if every one of them is empty or looks like a cell; or else 0.
fn whole_cells(line: &str, delimiter: u8, alphabet: &Alphabet) -> usize {
    let all = || line.split(char::from(delimiter)).map(bare);
    let is_whole = all().all(|field| field.is_empty() || fields::is_cell(field, alphabet));
    if is_whole { all().count() } else { 0 }
}

/// Whether a text is in a judge's layout, which is plain text whatever parts its cells.
fn starts_with_size(text: &str, delimiter: u8) -> bool {
    let mut filled = text.lines().filter(|line| !line.trim().is_empty());
    let Some(first) = filled.next() else { return false };
    let Some(second) = filled.next() else { return false };
    let count = |line: &str| line.split(char::from(delimiter)).count();
    !possible_sizes(first).is_empty() && (count(first) == 1 || count(first) != count(second))
}

/// Whether some row is drawn without the delimiter.
fn has_plain_row(text: &str, delimiter: u8, alphabet: &Alphabet) -> bool {
    let is_plain_row = |line: &str| {
        let is_parted =
            line.trim().contains(char::from(delimiter)) || is_delimited(line, delimiter, alphabet);
        let is_title = lines::marked(line.trim()).is_some() || strays::has_capitalised_word(line);
        !is_parted && !is_title && Measure::of(line, alphabet).is_all_tiles()
    };
    text.lines().any(is_plain_row)
}
