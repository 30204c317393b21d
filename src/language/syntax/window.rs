//! Runs the grammar on a window of the text.
//!
//! pest keeps some 80 bytes for each byte that it matches, so it is never shown much at once. To
//! the grammar, the cut at the end of a window is like a mistake: the rest is left `unread`.

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};
use pest::iterators::{Pair, Pairs};

use super::grammar::{Grammar, Rule};
use super::limits::MAX_ITEM_BYTES;
use crate::base::diagnostic::text::bytes_in;

/// The window for a list of items. A wider one needs more memory, and a narrower one cuts more
/// items, which must then be matched again. Most files fit in one.
pub const LIST_BYTES: usize = 4 << 10;

/// The windows tried for one item. Starting small keeps a match out of the item's block, where
/// nesting that is too deep for pest would be blamed on the item.
const ITEM_BYTES: [usize; 5] = [128, 1 << 10, 8 << 10, 64 << 10, MAX_ITEM_BYTES];

/// Why the grammar refused an item.
pub struct Failure {
    /// The rule of the item that was wanted.
    pub item: Rule,
    /// Where the item starts.
    pub start: usize,
    pub cause: Cause,
}

/// What was wrong with a refused item.
pub enum Cause {
    /// The grammar got no further than `at`, where one of `expected` would have fitted.
    Mismatch { at: usize, expected: Vec<Rule> },
    /// It is nested too deep for pest.
    TooDeep,
    /// Its head does not end within the widest window.
    TooLong,
}

impl Cause {
    /// Reads pest's error about a window that began at `start`.
    fn of(error: Error<Rule>, start: usize) -> Cause {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        match error.variant {
            ErrorVariant::ParsingError { positives, .. } => {
                Cause::Mismatch { at: start + offset, expected: positives }
            }
            // pest stops by itself before its stack runs out.
            ErrorVariant::CustomError { .. } => Cause::TooDeep,
        }
    }
}

/// As much of a list as lies in the next `size` bytes. `None` if it is nested too deep for pest.
pub fn list(rule: Rule, text: &str, start: usize, size: usize) -> Option<Pairs<'_, Rule>> {
    Grammar::parse(rule, window(text, start, size)).ok()
}

/// Matches one item, at least as far as its block or its grid, in ever wider windows.
pub fn item(rule: Rule, text: &str, start: usize) -> Result<Pair<'_, Rule>, Failure> {
    // These have next to no parts, so their length costs no memory.
    let is_flat = matches!(rule, Rule::gap | Rule::rows);
    let sizes: &[usize] = if is_flat { &[usize::MAX] } else { &ITEM_BYTES };
    let mut cause = Cause::TooLong;
    for &size in sizes {
        cause = match Grammar::parse(rule, window(text, start, size)) {
            Ok(mut pairs) => match pairs.find(|pair| is_settled(text, pair)) {
                Some(pair) => return Ok(pair),
                None => Cause::TooLong,
            },
            Err(error) => Cause::of(error, start),
        };
        // The cut may be to blame for a failure, until the window holds the rest of the file.
        if size >= text.len() - start {
            break;
        }
    }
    Err(Failure { item: rule, start, cause })
}

/// Whether a wider window would give the same match, up to its block or its grid. It may not if
/// the cut was taken for the end of the file.
pub fn is_settled(text: &str, pair: &Pair<Rule>) -> bool {
    let cut = bytes_in(text, pair.get_input()).end;
    cut == text.len()
        || bytes_in(text, pair.as_str()).end < cut
        || pair.clone().into_inner().flatten().any(|part| ends_head(&part))
}

/// Whether the head of an item is over at this part. What follows is read piece by piece.
pub fn ends_head(part: &Pair<Rule>) -> bool {
    matches!(part.as_rule(), Rule::open_block | Rule::fence | Rule::else_if)
}

/// At most `size` bytes from `start` on. The cut splits no word and no `//`, whose halves would
/// match as well.
fn window(text: &str, start: usize, size: usize) -> &str {
    let rest = &text[start..];
    if rest.len() <= size {
        return rest;
    }
    let goes_on =
        |byte: &u8| !byte.is_ascii() || byte.is_ascii_alphanumeric() || b"_/".contains(byte);
    match rest.as_bytes()[..size].iter().rposition(|byte| !goes_on(byte)) {
        Some(last) => &rest[..=last],
        None => &rest[..0],
    }
}
