//! Warns of lines that are passed over as titles or notes, but look like part of a board.

use foldhash::HashSet;

use super::alphabet::Alphabet;
use super::fields;
use super::lines::{Kind, Line};
use super::transcript::{Transcript, naming};

/// The marks of rules and banners, as in `=== Title ===`.
const ORNAMENTS: [char; 5] = ['-', '=', '*', '_', ' '];
/// A row repeats a few symbols, such as a wall, a floor and one more. Words have more letters.
const MOST_SYMBOLS: usize = 3;
/// `II` and `11` are ordinary titles.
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
            || distinct(letters) >= MOST_SYMBOLS
    };
    text.split(|char: char| !char.is_alphabetic()).any(is_word)
}

pub fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    let starts_high = letters.next().is_some_and(char::is_uppercase);
    starts_high && !letters.as_str().is_empty() && letters.all(char::is_lowercase)
}

pub fn has_capitalised_word(text: &str) -> bool {
    text.split(|char: char| !char.is_alphabetic()).any(is_capitalised)
}

fn distinct(text: &str) -> usize {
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
    let symbols = distinct(text);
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

/// Whether lines without blanks are all about as long, and are no banner: two rules around a word.
fn is_rectangle(block: &[Line]) -> bool {
    let width = |line: &Line| line.text.chars().count();
    let first = width(&block[0]);
    let is_like_first = |line: &Line| {
        let slack = if has_capitalised_word(line.text) { 0 } else { 1 };
        width(line).abs_diff(first) <= slack && !line.text.trim().contains(' ')
    };
    let prose = block.iter().filter(|line| line.kind == Kind::Prose).count();
    let is_banner = prose <= block.len() / 3 && block.iter().any(|line| has_word(line.text));
    let is_ruling = block.iter().all(|line| is_divider(line.text));
    block.len() > 1 && block.iter().all(is_like_first) && !is_banner && !is_ruling
}

/// Whether a line is one of the rules that people draw between boards.
fn is_divider(text: &str) -> bool {
    text.chars().all(|char| "-= \t".contains(char))
}

/// Warns if a block of lines is a grid of unknown symbols, and says whether it is.
pub fn warn_of_lost_grid(block: &[Line], alphabet: &Alphabet, out: &mut Transcript) -> bool {
    if block.is_empty() || block.iter().any(Line::is_drawn) || !is_rectangle(block) {
        return false;
    }
    let mut strangers = block
        .iter()
        .filter_map(|line| alphabet.stranger(line.text, alphabet.form));
    let Some(stranger) = strangers.next() else { return false };
    let message = naming("these lines look like a grid, but are passed over", Some(stranger));
    let help = "use only the symbols that the tiles name, or start each line with `;`";
    out.warn(stranger, message, help);
    true
}

pub fn warn_of_row(text: &str, alphabet: &Alphabet, out: &mut Transcript) {
    let stranger = alphabet.stranger(text, alphabet.form);
    let message = naming("this line looks like a row, but is not read as one", stranger);
    out.warn(text, message, AS_ROW);
}

/// Gives at most one warning for each block of prose. `width` gives the cells of a line.
pub fn warn(
    lines: &[Line],
    width: impl Fn(usize) -> usize,
    alphabet: &Alphabet,
    out: &mut Transcript,
) {
    let is_name = |line: &Line| matches!(line.kind, Kind::Prose | Kind::Remark(_) | Kind::Title(_));
    let has_titles = lines.iter().take_while(|line| !line.is_drawn()).any(is_name);
    let last_row = lines.iter().rposition(Line::is_drawn);
    let row_width =
        |index: usize| lines.get(index).is_some_and(Line::is_drawn).then(|| width(index));

    let mut end = 0;
    for block in lines.chunk_by(|one, next| one.is_loose() == next.is_loose()) {
        let start = end;
        end += block.len();
        if !block[0].is_loose() || warn_of_lost_grid(block, alphabet, out) {
            continue;
        }
        let around = Neighbours {
            above: start.checked_sub(1).and_then(row_width),
            below: row_width(end),
            is_last: last_row.is_none_or(|last| last < end),
            has_titles,
        };
        if let Some(line) = block.iter().find(|line| around.doubt(line)) {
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
struct Neighbours {
    /// The widths of the rows that touch it.
    above: Option<usize>,
    below: Option<usize>,
    /// Whether no board follows.
    is_last: bool,
    /// Whether the file's first board has a title, so that others may be expected to.
    has_titles: bool,
}

impl Neighbours {
    fn doubt(&self, line: &Line) -> bool {
        let text = line.text.trim();
        let length = text.chars().count();
        let touching = [self.above, self.below];
        let fits_row = touching.contains(&Some(length));
        if line.kind == Kind::Rule {
            return fits_row || touching != [None; 2] && !is_divider(text);
        }
        if is_repetitive(text) || is_series(text) {
            return true;
        }

        // Titles often stand right above a grid, so it takes more to doubt one there.
        let is_near = |row: Option<usize>| row.is_some_and(|width| width.abs_diff(length) <= 1);
        let is_one_symbol = length >= SHORTEST_PATTERN && distinct(text) == 1;
        let is_as_wide = fits_row || is_near(self.above) || is_near(self.below) && is_one_symbol;
        if is_as_wide && !text.contains(' ') && !has_capitalised_word(text) {
            return true;
        }

        let cuts_board = self.above.is_some() && self.above == self.below && !self.has_titles;
        let is_no_note = fields::is_decimal(text) || self.above.is_some() && !has_word(text);
        cuts_board || self.is_last && is_no_note
    }
}
