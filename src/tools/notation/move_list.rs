//! Reads moves as `solve` prints them: as a list or as letters, within its whole report, or as JSON.

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::letters::{COMPASS, LURD, Letter};
use crate::base::diagnostic::{Code, Diagnostic, FileId, Sources, Span, grouped};
use crate::language::model::Level;
use crate::tools::import::run_length::{self, Run};

const MOST_MOVES: u64 = 100_000_000;
/// In a saved game of the Sokoban file format, this marks the current position. It is not a move.
const CURRENT_POSITION: char = '*';
/// That format's brackets for the jumps of a game played in reverse, and for a change of pusher.
const OTHER_GAMES: [char; 4] = ['[', ']', '{', '}'];

/// One move, made `count` times in a row.
pub struct Written {
    pub spelling: Spelling,
    pub count: u64,
    pub span: Span,
}

pub enum Spelling {
    /// As `compact` gives it.
    Name(String),
    Letter(Letter),
}

/// Each character, with whether it stands between the quotes of a symbol or is one of them.
fn quoted(text: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let mut is_open = false;
    let mut is_escaped = false;
    text.char_indices().map(move |(at, char)| {
        let was_open = is_open;
        is_open ^= char == '\'' && !is_escaped;
        is_escaped = is_open && char == '\\' && !is_escaped;
        (at, char, was_open || is_open)
    })
}

/// Without the blanks that do not matter.
pub fn compact(text: &str) -> String {
    let kept = quoted(text).filter(|&(_, char, is_quoted)| is_quoted || !char.is_whitespace());
    let text: String = kept.map(|(_, char, _)| char).nfc().collect();
    text.strip_suffix("()").map_or(text.clone(), Into::into)
}

fn json_values(text: &str) -> Option<Vec<Value>> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    text.trim_start()
        .starts_with(['{', '['])
        .then(|| values.collect::<Result<_, _>>().ok())?
}

/// The first level that a report of `solve` names.
pub fn named_level(text: &str) -> Option<String> {
    match json_values(text) {
        Some(values) => values
            .iter()
            .find_map(|value| Some(value.get("level")?.as_str()?.to_owned())),
        None => Some(
            text.lines()
                .find_map(|line| line.strip_prefix("level \""))?
                .rsplit_once("\":")?
                .0
                .into(),
        ),
    }
}

/// Of a report on several levels, the part on `level` is read.
pub fn read_moves(
    sources: &mut Sources,
    file: FileId,
    played: &Level,
) -> Result<Vec<Written>, Box<Diagnostic>> {
    let source = sources.get(file);
    let level = played.name.as_str();
    let text = &source.text;
    let name = source.name.clone();
    let whole = Span::new(file, 0..text.len());
    let missing = |message: &str| {
        Diagnostic::error(Code::UnknownMove, whole, message)
            .help("give what `maze solve` prints for a level that it solves")
    };
    if let Some(error) = other_game(text, whole) {
        return Err(Box::new(error));
    }
    let span = if text.trim_start().starts_with(['{', '[']) {
        let values = json_values(text).ok_or_else(|| missing("this is not valid JSON"))?;
        let records = || values.iter().filter(|value| value.get("moves").is_some());
        let record = records().find(|record| record["level"] == level).or(records().next());
        let moves = record
            .map(|record| &record["moves"])
            .or(values.first())
            .and_then(Value::as_array);
        let moves: Option<Vec<&str>> =
            moves.and_then(|moves| moves.iter().map(Value::as_str).collect());
        let list = moves
            .ok_or_else(|| missing("this JSON has no list of moves"))?
            .join(" ");
        let length = list.len();
        Span::new(sources.add(name, list), 0..length)
    } else if text.starts_with("level \"") {
        let from = text.find(&format!("level \"{level}\":")).unwrap_or(0);
        let report =
            &text[from..from + text[from..].find("\nlevel \"").unwrap_or(text.len() - from)];
        let start = report
            .find("\n  moves:\n")
            .map_or(report.len(), |at| at + "\n  moves:\n".len());
        Span::new(
            file,
            from + start
                ..from + report[start..].find("\n\n").map_or(report.len(), |end| start + end),
        )
    } else {
        whole
    };
    read_letters(sources.text(span), span, played)
        .unwrap_or_else(|| read_list(sources.text(span), span))
}

fn is_letter_markup(char: char) -> bool {
    is_gap(char) || run_length::is_markup(char) || char == CURRENT_POSITION
}

/// The error for Sokoban moves that jump or change the pusher, which no letter of ours stands for.
fn other_game(text: &str, whole: Span) -> Option<Diagnostic> {
    let is_letter = |char| Letter::read(char, LURD).is_some();
    let is_notation =
        |char| is_letter(char) || is_letter_markup(char) || OTHER_GAMES.contains(&char);
    if !text.chars().all(is_notation) || !text.contains(is_letter) {
        return None;
    }
    let at = text.find(OTHER_GAMES)?;
    let message = if text[at..].starts_with(['[', ']']) {
        "this is a jump, so these moves are of a game that is played in reverse"
    } else {
        "this changes the pusher, which letters cannot do here"
    };
    let error = Diagnostic::error(Code::UnknownMove, Span::new(whole.file, at..at + 1), message);
    Some(error.help("give the moves from the start, as `maze solve` writes them"))
}

/// The bytes that mark the current position a second time.
fn second_position(runs: &[Run]) -> Option<std::ops::Range<usize>> {
    let mut marks = runs.iter().filter(|run| run.char == CURRENT_POSITION);
    let first = marks.next()?;
    let second = if first.count > 1 { first } else { marks.next()? };
    Some(second.written.clone())
}

/// `None` unless the text is letters of one alphabet, perhaps with counts, and names no move.
fn read_letters(
    text: &str,
    whole: Span,
    level: &Level,
) -> Option<Result<Vec<Written>, Box<Diagnostic>>> {
    let is_name = |word| level.rules.moves.iter().any(|rule| rule.name.text == word);
    let letters = || text.chars().filter(|&char| !is_letter_markup(char));
    // `U` and `D` are in both alphabets.
    let alphabets = if level.rules.lattice.has_floors { [COMPASS, LURD] } else { [LURD, COMPASS] };
    let mut fitting = alphabets.into_iter();
    let alphabet = fitting.find(|all| letters().all(|char| Letter::read(char, all).is_some()))?;
    let is_empty = letters().next().is_none() && !text.contains(CURRENT_POSITION);
    if is_empty || text.split(|char| is_gap(char) || char == '(').any(is_name) {
        return None;
    }
    let span = |bytes: std::ops::Range<usize>| {
        Span::new(whole.file, whole.start as usize + bytes.start..whole.start as usize + bytes.end)
    };
    let written = |Run { char, count, written }| {
        let spelling = Spelling::Letter(Letter::read(char, alphabet)?);
        Some(Written { spelling, count: count as u64, span: span(written) })
    };
    Some(match run_length::expand(text, MOST_MOVES as usize) {
        Ok(runs) if runs.iter().any(|run| run.count > 1 && is_gap(run.char)) => return None,
        Ok(runs) => match second_position(&runs) {
            Some(bytes) => {
                let message = "the current position is marked twice";
                let error = Diagnostic::error(Code::UnknownMove, span(bytes), message);
                Err(Box::new(error.help("keep one `*`, or none")))
            }
            None => Ok(runs.into_iter().filter_map(written).collect()),
        },
        Err(flaw) => Err(Box::new(
            Diagnostic::error(Code::UnknownMove, span(flaw.written), flaw.message).help(
                "a count stands before a letter or a bracketed group, as in `3r` and `2(uL)`",
            ),
        )),
    })
}

fn is_gap(char: char) -> bool {
    char.is_whitespace() || char == ',' || char == ';'
}

fn read_list(text: &str, whole: Span) -> Result<Vec<Written>, Box<Diagnostic>> {
    let (mut moves, mut at, mut total): (Vec<Written>, _, u64) = (Vec::new(), 0, 0);
    loop {
        let rest = text[at..].trim_start_matches(is_gap);
        at = text.len() - rest.len();
        if rest.is_empty() {
            return Ok(moves);
        } else if rest.starts_with("//") {
            at += rest.find('\n').unwrap_or(rest.len());
            continue;
        }
        let word = &rest[..word_length(rest)];
        let span = Span::new(
            whole.file,
            whole.start as usize + at..whole.start as usize + at + word.len(),
        );
        at += word.len();
        let count = word.strip_prefix(['x', '×']).filter(|digits| {
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        });
        match (count, moves.last_mut()) {
            (Some(digits), Some(last)) if last.count == 1 => {
                last.count = digits.parse().unwrap_or(u64::MAX);
            }
            _ => moves.push(Written { spelling: Spelling::Name(compact(word)), count: 1, span }),
        }
        total = total.saturating_add(moves.last().map_or(0, |last| last.count));
        if total > MOST_MOVES {
            let error = Diagnostic::error(
                Code::TooLarge,
                span,
                format!("this makes more than {} moves", grouped(MOST_MOVES)),
            );
            return Err(Box::new(error.help("check the count")));
        }
    }
}

/// Up to a blank or a comma outside all brackets.
fn word_length(text: &str) -> usize {
    let mut depth = 0;
    let end = quoted(text)
        .skip(1)
        .filter(|&(_, _, is_quoted)| !is_quoted)
        .find(|&(_, char, _)| {
            depth += i32::from(char == '(') - i32::from(char == ')');
            char == '\n' || depth <= 0 && is_gap(char)
        });
    end.map_or(text.len(), |(at, ..)| at)
}
