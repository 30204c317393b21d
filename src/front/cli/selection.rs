//! Which levels `--level` means: names, numbers, and ranges and lists of them.

use std::ops::RangeInclusive;

use crate::base::diagnostic::{closest, counted};
use crate::base::unicode::composed;

/// When a level is not found, the message names those that there are, up to this many.
const MOST_LEVELS_NAMED: usize = 6;

/// What may stand between the ends of a range.
const RANGE_MARKS: [&str; 2] = ["..", "-"];

/// The indexes of the levels that the values of `--level` mean, each once and in the order asked
/// for. The error is a message for the user.
pub fn chosen_levels(names: &[&str], values: &[String]) -> Result<Vec<usize>, String> {
    let levels = LevelNames(names);
    let mut chosen = Vec::new();
    let mut is_chosen = vec![false; names.len()];
    for value in values {
        for item in levels.items(&composed(value)) {
            for index in levels.meant_by(item)? {
                if !is_chosen[index] {
                    is_chosen[index] = true;
                    chosen.push(index);
                }
            }
        }
    }
    Ok(chosen)
}

/// The names of a file's levels, in order.
struct LevelNames<'a>(&'a [&'a str]);

/// One end of a range, or a level by itself.
#[derive(Clone, Copy)]
enum LevelReference {
    Index(usize),
    /// A number that no level has.
    OutOfBounds,
}

impl LevelNames<'_> {
    /// Parts a list at its commas, but for those that lie within a level's name.
    fn items<'v>(&self, list: &'v str) -> Vec<&'v str> {
        let mut items = Vec::new();
        let mut rest = list;
        loop {
            let name_length = self.longest_name_opening(rest);
            let length = name_length.or_else(|| rest.find(',')).unwrap_or(rest.len());
            let item = &rest[..length];
            items.push(if name_length.is_some() { item } else { item.trim() });
            match rest[length..].strip_prefix(',') {
                Some(after) => rest = after.trim_start(),
                None => return items,
            }
        }
    }

    /// The length of the longest name that is a whole item at the start of a list.
    fn longest_name_opening(&self, list: &str) -> Option<usize> {
        let opens = |name: &&&str| {
            let after = list.strip_prefix(**name);
            after.is_some_and(|after| after.is_empty() || after.starts_with(','))
        };
        self.0.iter().filter(opens).map(|name| name.len()).max()
    }

    /// The levels of one item of a list.
    fn meant_by(&self, item: &str) -> Result<RangeInclusive<usize>, String> {
        if let Some(LevelReference::Index(index)) = self.find(item) {
            return Ok(index..=index);
        }
        // A name may have a dash of its own, so each mark is tried as the one between the ends.
        let marks = RANGE_MARKS.into_iter().flat_map(|mark| item.match_indices(mark));
        for (at, mark) in marks {
            let first = item[..at].trim();
            let last = item[at + mark.len()..].trim();
            let Some([from, to]) = self.ends(first, last) else { continue };
            return match (from, to) {
                (LevelReference::Index(from), LevelReference::Index(to)) if from <= to => {
                    Ok(from..=to)
                }
                (LevelReference::Index(_), LevelReference::Index(_)) => {
                    Err(format!("the range `{item}` runs backward; write `{last}{mark}{first}`"))
                }
                (LevelReference::OutOfBounds, _) => Err(self.beyond_the_file(item, first)),
                (_, LevelReference::OutOfBounds) => Err(self.beyond_the_file(item, last)),
            };
        }
        Err(self.no_such_level(item))
    }

    /// The ends of a range, if that is what they are. With no `last` it goes on to the file's end.
    fn ends(&self, first: &str, last: &str) -> Option<[LevelReference; 2]> {
        let to = match last {
            "" => LevelReference::Index(self.0.len().checked_sub(1)?),
            last => self.find(last)?,
        };
        Some([self.find(first)?, to])
    }

    /// A name wins over a number. `None` is a text that is neither.
    fn find(&self, text: &str) -> Option<LevelReference> {
        if let Some(index) = self.0.iter().position(|&name| name == text) {
            return Some(LevelReference::Index(index));
        }
        match text.parse::<usize>() {
            Ok(number) if (1..=self.0.len()).contains(&number) => {
                Some(LevelReference::Index(number - 1))
            }
            _ if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) => {
                Some(LevelReference::OutOfBounds)
            }
            _ => None,
        }
    }

    fn beyond_the_file(&self, range: &str, end: &str) -> String {
        let levels = counted(self.0.len(), "level");
        format!("the range `{range}` needs level {end}; the file has {levels}, counted from 1")
    }

    fn no_such_level(&self, item: &str) -> String {
        if item.is_empty() {
            return "`--level` has an empty item; write a list such as `2,4,7-9`".into();
        }
        let names = self.0;
        let hint = match closest(item, names.iter().copied()) {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None if (1..=MOST_LEVELS_NAMED).contains(&names.len()) => {
                format!("the file has \"{}\"", names.join("\", \""))
            }
            None => format!("the file has {}", counted(names.len(), "level")),
        };
        format!("there is no level \"{item}\"; {hint}")
    }
}
