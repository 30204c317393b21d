//! The squares of a Sokoban board, each of which has several spellings, and rows of them.

use super::alphabet::Alphabet;
use super::transcript::Transcript;
use crate::language::model::Board;
use crate::tools::import::run_length::{self, CharRun};

pub const WALL: &str = "#";
pub const PUSHERS: [&str; 2] = ["@p", "+P"];
pub const BOXES: [&str; 2] = ["$b", "*B"];
pub const FLOOR: &str = " -_";
const GOAL: &str = ".";
const END_OF_ROW: char = '|';

fn spellings(char: char) -> Option<&'static str> {
    [[WALL, GOAL], PUSHERS, BOXES, [FLOOR; 2]]
        .into_iter()
        .flatten()
        .find(|all| all.contains(char))
}

/// Whether a line of a board may hold this character.
pub fn is_notation(char: char) -> bool {
    spellings(char).is_some() || run_length::is_markup(char) || char == END_OF_ROW
}

/// The spelling of a square that the rules have a tile for.
fn respelt(char: char, alphabet: &Alphabet) -> char {
    let mut others = spellings(char)
        .filter(|_| !alphabet.names(char))
        .unwrap_or("")
        .chars();
    others.find(|&other| alphabet.names(other)).unwrap_or(char)
}

/// Writes the rows that one line holds. It is spelt `text`, and published as `slice`.
pub fn write_rows(text: &str, slice: &str, alphabet: &Alphabet, out: &mut Transcript) {
    let is_markup =
        |char| (run_length::is_markup(char) || char == END_OF_ROW) && !alphabet.names(char);
    let part = |bytes| if text == slice { &slice[bytes] } else { slice };
    let plain =
        |(at, char): (usize, char)| CharRun { char, count: 1, written: at..at + char.len_utf8() };
    let runs = if text.contains(is_markup) {
        run_length::expand(text, out.room().min(Board::MAX_CELLS))
    } else if text == slice && text.chars().all(|char| respelt(char, alphabet) == char) {
        out.copy(slice);
        return out.end_row();
    } else {
        Ok(text.char_indices().map(plain).collect())
    };
    let runs = match runs {
        Ok(runs) => runs,
        Err(flaw) => {
            let help =
                "a count stands before a square or a bracketed group, as in `3#` and `2(#-)`";
            return out.report_bad(part(flaw.written), flaw.message, help);
        }
    };
    let ends_row = |run: &CharRun| run.char == END_OF_ROW && is_markup(run.char);
    for run in &runs {
        let square = if ends_row(run) { '\n' } else { respelt(run.char, alphabet) };
        out.write(&square.to_string().repeat(run.count), part(run.written.clone()));
    }
    if !runs.last().is_some_and(ends_row) {
        out.end_row();
    }
}
