//! Cuts a text such as `go(N) x3, wait` into moves.

use std::ops::Range;

use crate::base::diagnostic::Span;
use crate::base::unicode::composed;

/// One move by its name and arguments, made `count` times in a row.
pub struct WrittenMove {
    /// It is as [`compact`] gives it.
    pub text: String,
    /// A count that is too large for its type is `u64::MAX`.
    pub count: u64,
    pub span: Span,
    /// Where the count is written, if it is.
    pub count_span: Option<Span>,
}

impl WrittenMove {
    pub fn name(&self) -> &str {
        self.text.split('(').next().unwrap_or_default()
    }

    /// Its arguments, or `None` if its brackets or quotes do not pair up.
    pub(super) fn arguments(&self) -> Option<Vec<&str>> {
        let Some((_, rest)) = self.text.split_once('(') else { return Some(Vec::new()) };
        let mut arguments = Vec::new();
        let mut depth = 0;
        let mut start = 0;
        for MoveChar { at, char, .. } in move_chars(rest).filter(|found| !found.is_quoted) {
            match char {
                '(' => depth += 1,
                ')' if depth > 0 => depth -= 1,
                ')' => {
                    arguments.push(&rest[start..at]);
                    return Some(arguments);
                }
                ',' if depth == 0 => {
                    arguments.push(&rest[start..at]);
                    start = at + 1;
                }
                _ => {}
            }
        }
        None
    }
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
    let essential: String = move_chars(text)
        .filter(|found| found.is_quoted || !found.char.is_whitespace())
        .map(|found| found.char)
        .collect();
    let mut compact = composed(&essential);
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

/// The moves of `text`, which stands at `whole`. Any word is taken for a move.
pub fn written_moves(text: &str, whole: Span) -> impl Iterator<Item = WrittenMove> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at = next_word(text, at);
        if at == text.len() {
            return None;
        }
        let word = at..at + move_length(&text[at..]);
        at = next_word(text, word.end);
        let mut written = WrittenMove {
            text: compact(&text[word.clone()]),
            count: 1,
            span: span_within(whole, word),
            count_span: None,
        };
        if let Some((count, length)) = repeat_count(&text[at..]) {
            written.count = count;
            written.count_span = Some(span_within(whole, at..at + length));
            at += length;
        }
        Some(written)
    })
}

/// The first byte from `at` on that is in no separator and no comment.
fn next_word(text: &str, at: usize) -> usize {
    let mut rest = text[at..].trim_start_matches(is_separator);
    while rest.starts_with("//") {
        let after_comment = &rest[rest.find('\n').unwrap_or(rest.len())..];
        rest = after_comment.trim_start_matches(is_separator);
    }
    text.len() - rest.len()
}

/// The number and the length in bytes of a count such as `x12`, if the text starts with one.
fn repeat_count(text: &str) -> Option<(u64, usize)> {
    let number = text.strip_prefix(['x', '×'])?.trim_start();
    let rest = number.trim_start_matches(|char: char| char.is_ascii_digit());
    let digits = &number[..number.len() - rest.len()];
    let is_whole_word = rest.is_empty() || rest.starts_with(is_separator);
    // A move may have a name such as `x2`.
    if digits.is_empty() || !is_whole_word || rest.trim_start().starts_with('(') {
        return None;
    }
    Some((digits.parse().unwrap_or(u64::MAX), text.len() - rest.len()))
}

/// The bytes of the move that a text starts with: a name, and any brackets after it.
fn move_length(text: &str) -> usize {
    let name = text
        .find(|char| is_separator(char) || char == '(')
        .unwrap_or(text.len());
    let brackets = text[name..].trim_start();
    if !brackets.starts_with('(') {
        return name;
    }
    let mut depth = 0;
    for found in move_chars(brackets).filter(|found| !found.is_quoted) {
        match found.char {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return text.len() - brackets.len() + found.at + 1;
        }
    }
    // Nothing after a bracket that stays open can be told apart.
    text.trim_end().len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::diagnostic::Sources;

    fn read(text: &str) -> String {
        let file = Sources::default().add("moves", text.to_owned());
        let moves = written_moves(text, Span::new(file, 0..text.len()));
        let words: Vec<String> = moves.map(|one| format!("{}*{}", one.text, one.count)).collect();
        words.join(" ")
    }

    #[test]
    fn blanks_outside_symbols_do_not_matter() {
        assert_eq!(read("go (N)go(\n E )x3 wait() x 2"), "go(N)*1 go(E)*3 wait*2");
        assert_eq!(read("pick( ' ' , ')' ) pick('\\'')"), "pick(' ',')')*1 pick('\\'')*1");
    }

    #[test]
    fn a_move_may_be_named_like_a_count() {
        assert_eq!(read("x2 x1 x2 x3(N)"), "x2*1 x2*1 x3(N)*1");
    }

    #[test]
    fn comments_are_passed_over() {
        assert_eq!(read("// first\nwait // twice\n x2; go(N)"), "wait*2 go(N)*1");
    }
}
