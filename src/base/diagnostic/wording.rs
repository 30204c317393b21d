//! Small parts of sentences: "did you mean", lists and counts.

/// A candidate whose length differs from a word's by more bytes than this is not compared with it,
/// since a comparison takes time in the product of their lengths.
const MOST_LENGTH_DIFFERENCE: usize = 8;

/// The candidate that `word` is most likely a slip for, if any is near enough.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // About one character in three may be wrong. With more, unrelated names would be suggested.
    let allowed = (word.chars().count() + 1) / 3;
    let lower = word.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| *candidate != word)
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= MOST_LENGTH_DIFFERENCE)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// Lists alternatives: `a`, `a or b`, `a, b or c`.
pub fn either(choices: impl IntoIterator<Item = String>) -> String {
    let mut choices: Vec<String> = choices.into_iter().collect();
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}

/// A count with its noun: `1 cell`, `1,200 cells`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// A number that is not negative, with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
