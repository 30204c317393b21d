//! Names for levels, which no two may share.

use foldhash::HashSet;

/// A name like the wanted one that can stand between quotes, and that no level has yet.
pub fn take_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    // A title has no escapes.
    let plain = wanted.replace('"', "'").replace('\n', " ");
    let mut name = plain.clone();
    let mut number = 1;
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{plain} ({number})");
    }
    name
}

/// A name without the number that `take_name` may have put after it.
pub fn stem(name: &str) -> &str {
    match name.strip_suffix(')').and_then(|open| open.rsplit_once(" (")) {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => name,
    }
}

/// The name of a new level, which comes after `count` others.
pub fn numbered(count: usize, taken: &HashSet<String>) -> String {
    let mut names = (count + 1..).map(|number| format!("Level {number}"));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}
