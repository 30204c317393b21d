//! Places in a text, as byte offsets.

use std::ops::Range;

use memchr::{memchr, memrchr};

/// Where a slice of `text` lies in it.
pub fn bytes_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

/// The start of the line that holds the offset `at`.
pub fn line_start(text: &str, at: usize) -> usize {
    memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |newline| newline + 1)
}

/// The end of the line that holds the offset `at`, before its `\n`.
pub fn line_end(text: &str, at: usize) -> usize {
    memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length)
}

/// The character that holds a byte, or nothing at the end of the text.
pub fn char_at(text: &str, at: usize) -> &str {
    for (start, char) in text.char_indices() {
        let end = start + char.len_utf8();
        if at < end {
            return &text[start..end];
        }
    }
    &text[text.len()..]
}
