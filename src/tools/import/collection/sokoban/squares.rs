//! The squares of a Sokoban board, each of which has several spellings, and rows of them.

use crate::language::model::Board;
use crate::tools::import::collection::common::{Alphabet, Transcript};
use crate::tools::import::run_length::{self, CharRun};

// Each of these has all the spellings of one square.
pub const WALL: &str = "#";
pub const PUSHER: &str = "@p";
pub const PUSHER_ON_GOAL: &str = "+P";
pub const BOX: &str = "$b";
pub const BOX_ON_GOAL: &str = "*B";
pub const FLOOR: &str = " -_";
const GOAL: &str = ".";

/// This parts the rows that are written on one line.
const END_OF_ROW: char = '|';

/// All the spellings of the square that a character stands for.
fn spellings(char: char) -> Option<&'static str> {
    [WALL, GOAL, PUSHER, PUSHER_ON_GOAL, BOX, BOX_ON_GOAL, FLOOR]
        .into_iter()
        .find(|all| all.contains(char))
}

/// Whether a line of a board may hold this character.
pub fn is_notation(char: char) -> bool {
    spellings(char).is_some() || run_length::is_markup(char) || char == END_OF_ROW
}

/// The spelling of a square that the rules have a tile for.
fn respelt(char: char, alphabet: &Alphabet) -> char {
    if alphabet.names_char(char) {
        return char;
    }
    let mut others = spellings(char).unwrap_or("").chars();
    others.find(|&other| alphabet.names_char(other)).unwrap_or(char)
}

/// Writes the rows that one line holds. It is spelt `text`, and published as `slice`, which differs
/// only if it has the escapes of XML.
pub fn write_rows(text: &str, slice: &str, alphabet: &Alphabet, out: &mut Transcript) {
    let is_verbatim = text == slice;
    let published = |bytes| if is_verbatim { &slice[bytes] } else { slice };
    // A digit or a bracket that a tile names is a square.
    let is_markup =
        |char| (run_length::is_markup(char) || char == END_OF_ROW) && !alphabet.names_char(char);
    let runs = if text.contains(is_markup) {
        match run_length::expand(text, out.room().min(Board::MAX_CELLS)) {
            Ok(runs) => runs,
            Err(error) => {
                let help =
                    "a count stands before a square or a bracketed group, as in `3#` and `2(#-)`";
                return out.report_bad(published(error.written), error.message, help);
            }
        }
    } else if is_verbatim && text.chars().all(|char| respelt(char, alphabet) == char) {
        out.copy(slice);
        return out.end_row();
    } else {
        text.char_indices()
            .map(|(at, char)| CharRun { char, count: 1, written: at..at + char.len_utf8() })
            .collect()
    };
    let ends_row = |run: &CharRun| run.char == END_OF_ROW && is_markup(run.char);
    for run in &runs {
        let square = if ends_row(run) { '\n' } else { respelt(run.char, alphabet) };
        out.write(&square.to_string().repeat(run.count), published(run.written.clone()));
    }
    if !runs.last().is_some_and(ends_row) {
        out.end_row();
    }
}
