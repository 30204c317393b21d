//! Reads a list of moves by their names, such as `go(N) x3, wait`.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::letters::Letter;
use crate::base::diagnostic::{Code, Diagnostic, Span, grouped};

/// The most moves of one list. Counts let a short text ask for a replay that would never end.
pub const MOST_MOVES: u64 = 100_000_000;

/// One move, made `count` times in a row.
pub struct Written {
    pub spelling: Spelling,
    pub count: u64,
    pub span: Span,
}

/// How a move is written.
pub enum Spelling {
    /// By its name and arguments, as [`compact`] gives them.
    Name(String),
    Letter(Letter),
}

/// A character of a move, which may be part of a symbol such as `' '` or `'('`.
struct MoveChar {
    at: usize,
    char: char,
    /// Whether it stands between the quotes of a symbol, or is one of them.
    is_quoted: bool,
}

fn move_chars(text: &str) -> impl Iterator<Item = MoveChar> {
    let mut is_open = false;
    let mut is_escaped = false;
    text.char_indices().map(move |(at, char)| {
        let was_open = is_open;
        if char == '\'' && !is_escaped {
            is_open = !is_open;
        }
        is_escaped = is_open && char == '\\' && !is_escaped;
        MoveChar { at, char, is_quoted: was_open || is_open }
    })
}

/// A move in the form in which moves are compared: in Unicode's NFC, and without empty brackets or
/// blanks that do not matter.
pub fn compact(text: &str) -> String {
    let mut compact: String = move_chars(text)
        .filter(|found| found.is_quoted || !found.char.is_whitespace())
        .map(|found| found.char)
        .nfc()
        .collect();
    if compact.ends_with("()") {
        compact.truncate(compact.len() - "()".len());
    }
    compact
}

/// Whether a character may stand between two moves.
pub fn is_separator(char: char) -> bool {
    char.is_whitespace() || char == ',' || char == ';'
}

/// The span of some bytes of the text that `whole` spans.
pub fn span_within(whole: Span, bytes: Range<usize>) -> Span {
    let offset = whole.start as usize;
    Span::new(whole.file, offset + bytes.start..offset + bytes.end)
}

/// Reads the moves of `text`, which stands at `whole`.
pub fn read_list(text: &str, whole: Span) -> Result<Vec<Written>, Box<Diagnostic>> {
    let mut moves: Vec<Written> = Vec::new();
    let mut total: u64 = 0;
    let mut at = 0;
    loop {
        let rest = text[at..].trim_start_matches(is_separator);
        at = text.len() - rest.len();
        if rest.is_empty() {
            return Ok(moves);
        }
        if rest.starts_with("//") {
            at += rest.find('\n').unwrap_or(rest.len());
            continue;
        }
        let word = &rest[..word_length(rest)];
        let span = span_within(whole, at..at + word.len());
        at += word.len();
        match (repeat_count(word), moves.last_mut()) {
            (Some(count), Some(last)) if last.count == 1 => last.count = count,
            _ => moves.push(Written { spelling: Spelling::Name(compact(word)), count: 1, span }),
        }
        total = total.saturating_add(moves.last().map_or(0, |last| last.count));
        if total > MOST_MOVES {
            let message = format!("this makes more than {} moves", grouped(MOST_MOVES));
            let error = Diagnostic::error(Code::TooLarge, span, message).help("check the count");
            return Err(Box::new(error));
        }
    }
}

/// The number in a word such as `x12`.
fn repeat_count(word: &str) -> Option<u64> {
    let digits = word.strip_prefix(['x', '×'])?;
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(digits.parse().unwrap_or(u64::MAX))
}

/// The bytes up to the end of the line, or to a separator outside all brackets.
fn word_length(text: &str) -> usize {
    let mut depth = 0;
    for found in move_chars(text).skip(1).filter(|found| !found.is_quoted) {
        match found.char {
            '(' => depth += 1,
            ')' => depth -= 1,
            '\n' => return found.at,
            char if depth <= 0 && is_separator(char) => return found.at,
            _ => {}
        }
    }
    text.len()
}
