//! Run-length encoding as the Sokoban format has it, for rows and for moves: `3#`, `2(3(#-)#)`.

use std::ops::Range;

use crate::base::diagnostic::grouped;

/// Groups are written out, so this bounds the memory that a short text can ask for.
const MOST_RUNS: usize = 1 << 22;

/// One character, `count` times in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub char: char,
    pub count: usize,
    /// The bytes that spell it, with its count.
    pub written: Range<usize>,
}

/// Why a text cannot be expanded.
#[derive(Debug, PartialEq, Eq)]
pub struct Flaw {
    pub written: Range<usize>,
    pub message: String,
}

pub fn is_markup(char: char) -> bool {
    char.is_ascii_digit() || matches!(char, '(' | ')')
}

/// Refuses to give more than `most` characters.
pub fn expand(text: &str, most: usize) -> Result<Vec<Run>, Flaw> {
    let mut runs = Vec::new();
    let mut length = 0usize;
    let mut start = 0;
    // For each open bracket: its count, its bytes, and the runs and the length before it.
    let mut open: Vec<(usize, Range<usize>, usize, usize)> = Vec::new();
    let flaw = |written, message: &str| Err(Flaw { written, message: message.into() });
    for (at, char) in text.char_indices().filter(|(_, char)| !char.is_ascii_digit()) {
        let digits = &text[start..at];
        let written = start..at + char.len_utf8();
        let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        start = written.end;
        match char {
            _ if count == 0 => return flaw(written, "a count is at least 1"),
            '(' => open.push((count, written.clone(), runs.len(), length)),
            ')' => {
                let Some((times, _, first, before)) = open.pop().filter(|_| digits.is_empty())
                else {
                    return flaw(written, "this bracket closes no group");
                };
                let group = first..runs.len();
                length = (length - before).saturating_mul(times).saturating_add(before);
                if group.len().saturating_mul(times - 1).saturating_add(group.end) > MOST_RUNS {
                    return flaw(written, "this group is repeated too often");
                }
                let repeats = if group.is_empty() { 0 } else { times - 1 };
                for _ in 0..repeats {
                    runs.extend_from_within(group.clone());
                }
            }
            _ => {
                length = length.saturating_add(count);
                runs.push(Run { char, count, written: written.clone() });
            }
        }
        if length > most {
            return flaw(written, &format!("this makes more than {} characters", grouped(most)));
        }
    }
    match open.pop() {
        Some((_, written, ..)) => flaw(written, "this bracket is not closed"),
        None if start < text.len() => flaw(start..text.len(), "this count has nothing to repeat"),
        None => Ok(runs),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> Result<String, &str> {
        let spell = |run: Run| std::iter::repeat_n(run.char, run.count);
        let runs = expand(text, 100).map_err(|flaw| &text[flaw.written])?;
        Ok(runs.into_iter().flat_map(spell).collect())
    }

    #[test]
    fn counts_and_nested_groups_are_written_out() {
        assert_eq!(expanded("3#4-#").as_deref(), Ok("###----#"));
        assert_eq!(expanded("2(3(#-)#)@").as_deref(), Ok("#-#-#-##-#-#-#@"));
        assert_eq!(expanded("99999999999999999999()").as_deref(), Ok(""));
    }

    #[test]
    fn a_flaw_is_found_at_its_place() {
        let cases = [("#3", "3"), ("2(#", "2("), ("#)", ")"), ("0#", "0#"), ("#100#", "100#")];
        for (text, place) in cases.into_iter().chain([("99(99(99(#)))", ")")]) {
            assert_eq!(expanded(text), Err(place));
        }
    }
}
