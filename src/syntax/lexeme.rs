//! A forgiving look at text that the grammar has refused: its words, lines and brackets.

use memchr::{memchr, memrchr};

pub const FENCE: &str = "\"\"\"";

/// The word, number, quotation, comment or mark that starts at `start`. Empty at the end.
pub fn at(text: &str, start: usize) -> &str {
    const PAIRS: [&str; 19] = [
        "&&", "||", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "..", "->", "=>", "<>", "/*",
        "++", "--", ":=", "=<",
    ];
    let rest = &text[start..];
    let length = match rest.chars().next() {
        None => 0,
        Some(first) if is_letter(first) => rest.find(|c| !is_letter(c)).unwrap_or(rest.len()),
        _ if rest.starts_with("//") => line_end(rest, 0),
        _ if rest.starts_with(FENCE) => FENCE.len(),
        Some(quote @ ('\'' | '"')) => quotation(rest, quote).unwrap_or(1),
        _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
        Some(first) => first.len_utf8(),
    };
    &rest[..length]
}

fn quotation(text: &str, quote: char) -> Option<usize> {
    let mut chars = text.char_indices().skip(1).take_while(|(_, c)| *c != '\n');
    while let Some((at, c)) = chars.next() {
        if c == quote {
            return Some(at + 1);
        } else if c == '\\' && quote == '\'' {
            chars.next();
        }
    }
    None
}

pub fn is_letter(c: char) -> bool {
    c == '_' || c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c)
}

pub fn is_name(lexeme: &str) -> bool {
    lexeme.starts_with(|c: char| is_letter(c) && !c.is_ascii_digit())
}

/// Every lexeme from `start` on, with its place. A line end is one; blanks and comments are not.
/// A grid's rows are passed over.
pub fn scan(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    let mut next = start;
    std::iter::from_fn(move || {
        let start = skip_blanks(text, next);
        let lexeme = match at(text, start) {
            FENCE => &text[start..rows_end(text, start + FENCE.len()).resume_at()],
            lexeme => lexeme,
        };
        next = start + lexeme.len();
        (!lexeme.is_empty()).then_some((start, lexeme))
    })
    .filter(|(_, lexeme)| !lexeme.starts_with("//"))
}

/// How the rows of a grid end.
pub enum RowsEnd {
    /// At this fence, which starts its line.
    Fence(usize),
    /// At this fence, which follows a row on its line.
    FenceAfterRow(usize),
    /// Without a fence; here is what looks like the next declaration.
    Missing(usize),
}

impl RowsEnd {
    pub fn resume_at(&self) -> usize {
        match *self {
            RowsEnd::Fence(at) | RowsEnd::FenceAfterRow(at) => at + FENCE.len(),
            RowsEnd::Missing(at) => at,
        }
    }
}

/// Finds the end of the grid whose opening fence ends at `start`.
pub fn rows_end(text: &str, start: usize) -> RowsEnd {
    let first_row = line_end(text, start);
    let opening = &text[start..first_row];
    if let Some(fence) = opening.split("//").next().and_then(|rest| rest.find(FENCE)) {
        return RowsEnd::FenceAfterRow(start + fence);
    }
    let mut after_row = None;
    for fence in memchr::memmem::find_iter(&text.as_bytes()[first_row..], FENCE) {
        let fence = first_row + fence;
        if starts_line(text, fence) {
            return RowsEnd::Fence(fence);
        }
        if starts_declaration(line_at(text, fence)) || line_at(text, fence).contains("grid ") {
            break;
        }
        after_row = after_row.or(Some(fence));
    }
    let mut line = first_row;
    while line < text.len() && !starts_declaration(line_at(text, line + 1)) {
        line = line_end(text, line + 1);
    }
    match after_row {
        Some(fence) if fence < line => RowsEnd::FenceAfterRow(fence),
        _ => RowsEnd::Missing(line),
    }
}

fn starts_declaration(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    line.trim() == "}" || super::grammar::declaration_keyword(first).is_some()
}

pub fn surplus_braces(text: &str) -> isize {
    scan(text, 0).map(|(_, lexeme)| isize::from(lexeme == "{") - isize::from(lexeme == "}")).sum()
}

pub fn skip_blanks(text: &str, at: usize) -> usize {
    at + text.as_bytes()[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

pub fn line_start(text: &str, at: usize) -> usize {
    memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |newline| newline + 1)
}

pub fn line_end(text: &str, at: usize) -> usize {
    memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length)
}

pub fn line_at(text: &str, at: usize) -> &str {
    &text[line_start(text, at)..line_end(text, at)]
}

/// Whether only blanks stand before `at` on its line.
pub fn starts_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with('\n')
}

/// The indentation of the line that holds `at`, a tab counting as four blanks.
pub fn indent_at(text: &str, at: usize) -> usize {
    let start = line_start(text, at);
    text[start..skip_blanks(text, start)].bytes().map(|b| if b == b'\t' { 4 } else { 1 }).sum()
}
