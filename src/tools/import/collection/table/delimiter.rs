//! Finds out whether a text is a table, and what parts its fields.

use super::record::bare;
use crate::language::syntax::ast::PictureForm;
use crate::tools::import::collection::alphabet::Alphabet;
use crate::tools::import::collection::measure::Measure;
use crate::tools::import::collection::{fields, lines, sizes, strays};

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

/// `None` if the text is no table. `is_named_table` if the file's ending says that it is one.
pub fn delimiter(text: &str, is_named_table: bool, alphabet: &Alphabet) -> Option<u8> {
    let first = text.lines().find(|line| !line.trim().is_empty())?;
    if let Some(delimiter) = declared(first) {
        return Some(delimiter);
    }
    let mut candidates = DELIMITERS.to_vec();
    if is_named_table {
        candidates.extend(RARE_DELIMITERS);
    } else if alphabet.form == PictureForm::Walls {
        return None;
    } else {
        candidates.retain(|&delimiter| !alphabet.names(delimiter.into()));
    }
    // R's `write.table` puts blanks between quoted labels, and NumPy's `savetxt` between floats.
    let has_labels = first.starts_with('"') && first.contains("\" \"") && !alphabet.names('"');
    let is_float = |word: &str| word.contains("e+") && fields::is_decimal(word);
    if has_labels || first.split(' ').all(is_float) {
        candidates.push(b' ');
    }
    candidates.retain(|&delimiter| memchr::memchr(delimiter, text.as_bytes()).is_some());

    // A line that starts with a semicolon may be a name, so it proves nothing by itself.
    let is_evidence = |line: &&str| is_named_table || lines::marked(line).is_none();
    let score = |&delimiter: &u8| {
        let parted = text.lines().filter(|line| line.contains(char::from(delimiter)));
        let sample = parted.filter(is_evidence).take(SAMPLE_LINES);
        let rows = sample.filter(|line| is_delimited(line, delimiter, alphabet));
        rows.map(|line| whole_cells(line, delimiter, alphabet))
            .fold(None, |sum, cells| Some(sum.unwrap_or(0) + cells))
    };
    let best = candidates.iter().rev().max_by_key(|delimiter| score(delimiter));
    let Some(&delimiter) = best.filter(|delimiter| score(delimiter).is_some()) else {
        // A table of one column, or of empty fields, has nothing to compare.
        let has_marks =
            first.starts_with('"') || text.contains(',') && !has_plain_row(text, b',', alphabet);
        return (is_named_table && has_marks).then_some(b',');
    };
    let is_plain = starts_with_size(text, delimiter)
        || !is_named_table && has_plain_row(text, delimiter, alphabet);
    (!is_plain).then_some(delimiter)
}

/// The number of a line's fields, if every one of them is empty or looks like a cell; or else 0.
fn whole_cells(line: &str, delimiter: u8, alphabet: &Alphabet) -> usize {
    let all = || line.split(char::from(delimiter)).map(bare);
    let is_whole = all().all(|field| field.is_empty() || fields::is_cell(field, alphabet));
    if is_whole { all().count() } else { 0 }
}

/// A judge's layout is plain text, whatever parts its cells.
fn starts_with_size(text: &str, delimiter: u8) -> bool {
    let mut filled = text.lines().filter(|line| !line.trim().is_empty());
    let (Some(first), Some(second)) = (filled.next(), filled.next()) else { return false };
    let count = |line: &str| line.split(char::from(delimiter)).count();
    !sizes::numbers(first).is_empty() && (count(first) == 1 || count(first) != count(second))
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
