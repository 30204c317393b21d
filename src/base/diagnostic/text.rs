//! Places in a text, as byte offsets.

use std::ops::Range;

use memchr::{memchr, memrchr};

/// Where a slice of `text` lies in it.
pub fn bytes_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

pub fn line_start(text: &str, at: usize) -> usize {
    memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |newline| newline + 1)
}

/// Before its `\n`.
pub fn line_end(text: &str, at: usize) -> usize {
    memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length)
}

/// The character that holds a byte, or nothing at the end of the text.
pub fn char_at(text: &str, at: usize) -> &str {
    let found = text.char_indices().find(|(start, char)| at < start + char.len_utf8());
    found.map_or(&text[text.len()..], |(start, char)| &text[start..start + char.len_utf8()])
}
