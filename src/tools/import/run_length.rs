//! CharRun-length encoding as the Sokoban format has it, for rows and for moves: `3#`, `2(3(#-)#)`.

use std::ops::Range;

use crate::base::diagnostic::grouped;

/// Groups are written out, so this bounds the memory that a short text can ask for.
const MOST_RUNS: usize = 1 << 22;

/// One character, `count` times in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CharRun {
    pub char: char,
    pub count: usize,
    /// The bytes that spell it, with its count.
    pub written: Range<usize>,
}

/// Why a text cannot be expanded.
#[derive(Debug, PartialEq, Eq)]
pub struct RunLengthError {
    /// The bytes at fault.
    pub written: Range<usize>,
    pub message: String,
}

/// A bracket that has been opened and not yet closed.
struct OpenGroup {
    /// How often the group stands.
    times: usize,
    /// The bytes of the bracket, with its count.
    written: Range<usize>,
    /// How many runs come before the group.
    first_run: usize,
    /// How many characters come before the group.
    length_before: usize,
}

/// Whether a character is part of a count or a group, and so cannot be repeated itself.
pub fn is_markup(char: char) -> bool {
    char.is_ascii_digit() || matches!(char, '(' | ')')
}

/// Writes out the groups of a text. It refuses to give more than `most` characters.
pub fn expand(text: &str, most: usize) -> Result<Vec<CharRun>, RunLengthError> {
    let flaw = |written, message: &str| Err(RunLengthError { written, message: message.into() });
    let mut runs = Vec::new();
    let mut open: Vec<OpenGroup> = Vec::new();
    let mut length = 0usize;
    // This is where the count of the next character begins.
    let mut start = 0;
    for (at, char) in text.char_indices().filter(|(_, char)| !char.is_ascii_digit()) {
        let digits = &text[start..at];
        let written = start..at + char.len_utf8();
        let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        start = written.end;
        if count == 0 {
            return flaw(written, "a count is at least 1");
        }
        match char {
            '(' => open.push(OpenGroup {
                times: count,
                written: written.clone(),
                first_run: runs.len(),
                length_before: length,
            }),
            ')' => {
                let OpenGroup { times, first_run, length_before, .. } = match open.pop() {
                    Some(group) if digits.is_empty() => group,
                    _ => return flaw(written, "this bracket closes no group"),
                };
                let group = first_run..runs.len();
                let group_length = length - length_before;
                length = group_length.saturating_mul(times).saturating_add(length_before);
                let added_runs = group.len().saturating_mul(times - 1);
                if added_runs.saturating_add(runs.len()) > MOST_RUNS {
                    return flaw(written, "this group is repeated too often");
                }
                // An empty group passes that test with any count, which would take long to go
                // through.
                if !group.is_empty() {
                    for _ in 1..times {
                        runs.extend_from_within(group.clone());
                    }
                }
            }
            _ => {
                length = length.saturating_add(count);
                runs.push(CharRun { char, count, written: written.clone() });
            }
        }
        if length > most {
            return flaw(written, &format!("this makes more than {} characters", grouped(most)));
        }
    }
    match open.pop() {
        Some(group) => flaw(group.written, "this bracket is not closed"),
        None if start < text.len() => flaw(start..text.len(), "this count has nothing to repeat"),
        None => Ok(runs),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> Result<String, &str> {
        let spell = |run: CharRun| std::iter::repeat_n(run.char, run.count);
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
