//! Small parts of sentences: "did you mean", lists and counts.

/// A candidate whose length differs from a word's by more bytes than this is not compared with it,
/// since a comparison takes time in the product of their lengths.
const MOST_LENGTH_DIFFERENCE: usize = 8;

/// The candidate that `word` is most likely a slip for, if any is near enough.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = word.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| *candidate != word)
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= MOST_LENGTH_DIFFERENCE)
        .filter_map(|candidate| Some((slips(&lower, &candidate.to_lowercase())?, candidate)))
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, candidate)| candidate)
}

/// How many slips of the fingers make `typed` of `meant`, unless they are just different words.
fn slips(typed: &str, meant: &str) -> Option<usize> {
    let distance = strsim::osa_distance(typed, meant);
    let has_only_letters_of = |a: &str, b: &str| a.chars().all(|letter| b.contains(letter));

    // Letters that are swapped or doubled show a slip even in the shortest word.
    if distance <= 1 && has_only_letters_of(typed, meant) && has_only_letters_of(meant, typed) {
        return Some(distance);
    }
    // Any other change leaves too little of a word of two letters, as with `for` and `or`.
    let typed_length = typed.chars().count();
    let meant_length = meant.chars().count();
    if typed_length.min(meant_length) < 3 {
        return None;
    }
    // People seldom miss the first letter, and many words differ only there: `last` and `east`.
    let slips = distance + usize::from(typed.chars().next() != meant.chars().next());

    // One character in three may be wrong. With more, unrelated names would be suggested.
    (slips <= typed_length / 3).then_some(slips)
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

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn a_slip_is_recognised() {
        let slips = [
            ("helth", "health"),
            ("wlak", "walk"),
            ("awlk", "walk"),
            ("foe", "foes"),
            ("Hero", "hero"),
            ("ph", "hp"),
            ("iff", "if"),
            ("istance", "distance"),
        ];
        for (typed, meant) in slips {
            assert_eq!(closest(typed, [meant]), Some(meant), "{typed}");
        }
    }

    #[test]
    fn another_word_is_no_slip() {
        let words = [
            ("last", "east"),
            ("for", "or"),
            ("worth", "north"),
            ("ball", "wall"),
            ("hp", "up"),
            ("it", "in"),
            ("stack", "start"),
        ];
        for (typed, other) in words {
            assert_eq!(closest(typed, [other]), None, "{typed}");
        }
    }
}
