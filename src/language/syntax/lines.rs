//! Lines and their indentation, which hint at what a broken file was meant to be.

use crate::base::diagnostic::text::{line_end, line_start};

/// The first offset from `at` on that holds neither a space nor a tab.
pub fn skip_blanks(text: &str, at: usize) -> usize {
    let rest = text.as_bytes()[at..].iter();
    at + rest.take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// The whole line that holds `at`.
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
    text[start..skip_blanks(text, start)]
        .bytes()
        .map(|byte| if byte == b'\t' { 4 } else { 1 })
        .sum()
}
