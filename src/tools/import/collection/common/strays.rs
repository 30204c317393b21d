//! Warns of lines that are passed over as titles or notes, but look like part of a board.

use foldhash::HashSet;

use super::alphabet::Alphabet;
use super::fields;
use super::lines::{LineKind, TextLine};
use super::transcript::{Transcript, with_unknown_symbol};

/// The marks of dividers and banners, as in `=== Title ===`.
const ORNAMENTS: [char; 5] = ['-', '=', '*', '_', ' '];
/// A row repeats a few symbols, such as a wall, a floor and one more. Words have more letters.
const MOST_SYMBOLS: usize = 3;
/// The fewest symbols in which a repetition counts. `II` and `11` are ordinary titles.
const SHORTEST_PATTERN: usize = 3;
/// Levels are numbered up to the thousands. More digits than this are more likely a row.
const LONGEST_NUMBER: usize = 4;

const AS_ROW: &str = "if it is a title, start it with `;`; \
                      if it is a row, use only the symbols that the tiles name";

/// Whether a text has something that reads as a word, as `Go` and `EASY` do but `XOXO` does not.
pub fn has_word(text: &str) -> bool {
    let is_word = |letters: &str| {
        let is_caseless = |letter: char| !letter.is_lowercase() && !letter.is_uppercase();
        is_capitalised(letters)
            || letters.contains(is_caseless)
            || count_distinct(letters) >= MOST_SYMBOLS
    };
    text.split(|char: char| !char.is_alphabetic()).any(is_word)
}

/// Whether a word is a capital and then small letters.
pub fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    let starts_high = letters.next().is_some_and(char::is_uppercase);
    starts_high && !letters.as_str().is_empty() && letters.all(char::is_lowercase)
}

pub fn has_capitalised_word(text: &str) -> bool {
    text.split(|char: char| !char.is_alphabetic()).any(is_capitalised)
}

/// How many different visible characters a text has.
fn count_distinct(text: &str) -> usize {
    text.chars()
        .filter(|char| !char.is_whitespace())
        .collect::<HashSet<_>>()
        .len()
}

/// Whether a line repeats a few symbols, as `XXXXX` and `XO OX` do.
pub fn is_repetitive(text: &str) -> bool {
    let text = text.trim_matches(ORNAMENTS);
    let visible = text.chars().filter(|char| !char.is_whitespace()).count();
    let is_number = text.len() <= LONGEST_NUMBER && fields::is_decimal(text);
    let symbols = count_distinct(text);
    symbols <= MOST_SYMBOLS
        && visible >= SHORTEST_PATTERN.max(2 * symbols)
        && !is_number
        && !is_capitalised(text)
}

/// Whether a line is a series of single symbols or numbers, as `X O X` and `10, 20` are.
fn is_series(text: &str) -> bool {
    let items = || {
        let parts = text.trim_matches(ORNAMENTS).split([' ', '\t', ',', ';']);
        parts.filter(|item| !item.is_empty())
    };
    items().count() > 1
        && items().all(|item| fields::is_one_character(item) || fields::is_decimal(item))
}

/// Whether lines without blanks are all about as long, and are no banner: two dividers around a
/// word.
fn is_rectangle(block: &[TextLine]) -> bool {
    let width = |line: &TextLine| line.text.chars().count();
    let first = width(&block[0]);
    let is_like_first = |line: &TextLine| {
        // A row may have a cell too many or too few, but a word must fit exactly to be doubted.
        let slack = if has_capitalised_word(line.text) { 0 } else { 1 };
        width(line).abs_diff(first) <= slack && !line.text.trim().contains(' ')
    };
    let prose = block.iter().filter(|line| line.kind == LineKind::Prose).count();
    let is_banner = prose <= block.len() / 3 && block.iter().any(|line| has_word(line.text));
    let is_all_dashes = block.iter().all(|line| is_dashes(line.text));
    block.len() > 1 && block.iter().all(is_like_first) && !is_banner && !is_all_dashes
}

/// Whether a line is of the dashes that people draw between boards.
fn is_dashes(text: &str) -> bool {
    text.chars().all(|char| "-= \t".contains(char))
}

/// Warns if a block of lines is a grid of unknown symbols, and says whether it is.
pub fn warn_of_lost_grid(block: &[TextLine], alphabet: &Alphabet, out: &mut Transcript) -> bool {
    if block.is_empty() || block.iter().any(TextLine::is_drawn) || !is_rectangle(block) {
        return false;
    }
    let unknown = block
        .iter()
        .find_map(|line| alphabet.first_unknown(line.text, alphabet.form));
    let Some(unknown) = unknown else { return false };
    let message =
        with_unknown_symbol("these lines look like a grid, but are passed over", Some(unknown));
    let help = "use only the symbols that the tiles name, or start each line with `;`";
    out.warn(unknown, message, help);
    true
}

/// Warns that a line which looks like a row is passed over.
pub fn warn_of_row(text: &str, alphabet: &Alphabet, out: &mut Transcript) {
    let unknown = alphabet.first_unknown(text, alphabet.form);
    let message =
        with_unknown_symbol("this line looks like a row, but is not read as one", unknown);
    out.warn(text, message, AS_ROW);
}

/// Gives at most one warning for each block of prose. `width` gives the cells of a line.
pub fn warn(
    lines: &[TextLine],
    width: impl Fn(usize) -> usize,
    alphabet: &Alphabet,
    out: &mut Transcript,
) {
    let is_name = |line: &TextLine| {
        matches!(line.kind, LineKind::Prose | LineKind::Remark(_) | LineKind::Title(_))
    };
    let has_titles = lines.iter().take_while(|line| !line.is_drawn()).any(is_name);
    let last_row = lines.iter().rposition(TextLine::is_drawn);
    let row_width =
        |index: usize| lines.get(index).is_some_and(TextLine::is_drawn).then(|| width(index));

    let mut end = 0;
    for block in lines.chunk_by(|one, next| one.is_unmarked_text() == next.is_unmarked_text()) {
        let start = end;
        end += block.len();
        if !block[0].is_unmarked_text() || warn_of_lost_grid(block, alphabet, out) {
            continue;
        }
        let around = Surroundings {
            above: start.checked_sub(1).and_then(row_width),
            below: row_width(end),
            is_last: last_row.is_none_or(|last| last < end),
            has_titles,
        };
        if let Some(line) = block.iter().find(|line| around.is_suspect(line)) {
            warn_of_line(line.text, alphabet, out);
        }
    }
}

fn warn_of_line(text: &str, alphabet: &Alphabet, out: &mut Transcript) {
    if !text.split_whitespace().all(fields::is_decimal) {
        return warn_of_row(text, alphabet, out);
    }
    let message = "these numbers are neither a row of tiles nor the size of a grid below them";
    out.warn(text, message, AS_ROW);
}

/// What stands around a block of prose.
struct Surroundings {
    /// The width of the row right above it, if there is one.
    above: Option<usize>,
    /// The width of the row right below it, if there is one.
    below: Option<usize>,
    /// Whether no board follows.
    is_last: bool,
    /// Whether the file's first board has a title, so that others may be expected to.
    has_titles: bool,
}

impl Surroundings {
    /// Whether a line of the block may have been meant as a row.
    fn is_suspect(&self, line: &TextLine) -> bool {
        let text = line.text.trim();
        let length = text.chars().count();
        let touches_row = self.above.is_some() || self.below.is_some();
        let fits_row = self.above == Some(length) || self.below == Some(length);
        if line.kind == LineKind::Divider {
            return fits_row || touches_row && !is_dashes(text);
        }
        if is_repetitive(text) || is_series(text) {
            return true;
        }

        // Titles often stand right above a grid, so it takes more to doubt one there.
        let is_near = |row: Option<usize>| row.is_some_and(|width| width.abs_diff(length) <= 1);
        let is_one_symbol = length >= SHORTEST_PATTERN && count_distinct(text) == 1;
        let is_as_wide = fits_row || is_near(self.above) || is_near(self.below) && is_one_symbol;
        if is_as_wide && !text.contains(' ') && !has_capitalised_word(text) {
            return true;
        }

        // Prose is out of place between two halves of a board, and where it can name no board.
        let cuts_board = self.above.is_some() && self.above == self.below && !self.has_titles;
        let is_no_note = fields::is_decimal(text) || self.above.is_some() && !has_word(text);
        cuts_board || self.is_last && is_no_note
    }
}
