//! Reads a list of moves as letters, such as `3r2(uL)`, which is how Sokoban programs save them.

use super::letters::{COMPASS, LURD, Letter};
use super::move_list::{MOST_MOVES, Spelling, Written};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::{is_separator, span_within};
use crate::language::model::{Dir, Level};
use crate::tools::import::run_length::{self, CharRun};

/// In a saved game of the Sokoban file format, this marks the current position. It is not a move.
const CURRENT_POSITION: char = '*';
/// That format's brackets for the jumps of a game played in reverse, and for a change of pusher.
const OTHER_GAMES: [char; 4] = ['[', ']', '{', '}'];

/// Whether a character may stand among the letters without being one.
fn is_markup(char: char) -> bool {
    is_separator(char) || run_length::is_markup(char) || char == CURRENT_POSITION
}

/// The error for Sokoban moves that jump or change the pusher, which no letter of ours stands for.
pub fn other_game(text: &str, whole: Span) -> Option<Diagnostic> {
    let is_letter = |char| Letter::read(char, LURD).is_some();
    let is_notation = |char| is_letter(char) || is_markup(char) || OTHER_GAMES.contains(&char);
    if !text.chars().all(is_notation) || !text.contains(is_letter) {
        return None;
    }
    let at = text.find(OTHER_GAMES)?;
    let message = if text[at..].starts_with(['[', ']']) {
        "this is a jump, so these moves are of a game that is played in reverse"
    } else {
        "this changes the pusher, which letters cannot do here"
    };
    let error = Diagnostic::error(Code::UnknownMove, span_within(whole, at..at + 1), message);
    Some(error.help("give the moves from the start, as `maze solve` writes them"))
}

/// Reads the moves of `text`, which stands at `whole`. It gives `None` unless the text is letters
/// of one alphabet, perhaps with counts, and names no move.
pub fn read_letters(
    text: &str,
    whole: Span,
    level: &Level,
) -> Result<Option<Vec<Written>>, Box<Diagnostic>> {
    let Some(alphabet) = alphabet_of(text, level) else { return Ok(None) };
    let error = |bytes, message: &str, help: &str| {
        let span = span_within(whole, bytes);
        Box::new(Diagnostic::error(Code::UnknownMove, span, message).help(help))
    };
    let runs = run_length::expand(text, MOST_MOVES as usize).map_err(|flaw| {
        let help = "a count stands before a letter or a bracketed group, as in `3r` and `2(uL)`";
        error(flaw.written, &flaw.message, help)
    })?;
    // A number that stands before a blank counts no letter, so this is another notation.
    if runs.iter().any(|run| run.count > 1 && is_separator(run.char)) {
        return Ok(None);
    }
    if let Some(second) = second_position_mark(&runs) {
        let message = "the current position is marked twice";
        return Err(error(second.written.clone(), message, "keep one `*`, or none"));
    }
    let as_move = |run: CharRun| {
        let spelling = Spelling::Letter(Letter::read(run.char, alphabet)?);
        Some(Written { spelling, count: run.count as u64, span: span_within(whole, run.written) })
    };
    Ok(Some(runs.into_iter().filter_map(as_move).collect()))
}

/// The alphabet that a text is written in, unless it is empty or has the name of a move in it.
fn alphabet_of(text: &str, level: &Level) -> Option<&'static [(char, Dir)]> {
    let letters = || text.chars().filter(|&char| !is_markup(char));
    // `U` and `D` are in both alphabets. Where there are floors, they lead to another.
    let alphabets = if level.rules.lattice.has_floors { [COMPASS, LURD] } else { [LURD, COMPASS] };
    let alphabet = alphabets
        .into_iter()
        .find(|alphabet| letters().all(|char| Letter::read(char, alphabet).is_some()))?;
    let is_empty = letters().next().is_none() && !text.contains(CURRENT_POSITION);
    let is_name = |word| level.rules.moves.iter().any(|rule| rule.name.text == word);
    if is_empty || text.split(|char| is_separator(char) || char == '(').any(is_name) {
        return None;
    }
    Some(alphabet)
}

/// The run that marks the current position a second time.
fn second_position_mark(runs: &[CharRun]) -> Option<&CharRun> {
    let mut marks = runs.iter().filter(|run| run.char == CURRENT_POSITION);
    let first = marks.next()?;
    if first.count > 1 { Some(first) } else { marks.next() }
}
