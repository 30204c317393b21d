//! A `.maze` file that was imported or generated.

use serde::Serialize;

use super::is_zero;
use crate::base::limits::Limit;
use crate::tools::generate::{Find, Yardstick};

/// All that `generate` has to tell.
pub struct Generation<'a> {
    pub text: &'a str,
    pub finds: &'a [&'a Find],
    /// Those of the finds, if several were asked for.
    pub names: Option<&'a [String]>,
    pub measure: Yardstick,
    /// Each way in which it missed its aim.
    pub missed: &'a [String],
    /// What cut the run short.
    pub limit: Option<Limit>,
    /// How many candidates met the state limit.
    pub skipped: u64,
}

#[derive(Default, Serialize)]
#[serde(tag = "type", rename = "source")]
struct SourceRecord<'a> {
    text: &'a str,
    #[serde(flatten)]
    only_level: Option<NewLevelRecord<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    levels: Vec<NewLevelRecord<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    missed: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "is_zero")]
    skipped: u64,
}

#[derive(Serialize)]
struct NewLevelRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    cost: u64,
    solutions: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<u64>,
}

pub fn imported(text: &str) -> impl Serialize {
    SourceRecord { text, ..SourceRecord::default() }
}

pub fn generated<'a>(generation: &Generation<'a>) -> impl Serialize + use<'a> {
    let Generation { text, finds, names, measure, missed, limit, skipped } = *generation;
    let level_record = |find: &Find, level| NewLevelRecord {
        level,
        cost: find.solution.cost,
        solutions: find.solution.count.to_string(),
        difficulty: (measure == Yardstick::Difficulty).then(|| find.measured()),
    };
    let limit = limit.map(Limit::name);
    let mut record = SourceRecord { text, missed, limit, skipped, ..SourceRecord::default() };
    match names {
        Some(names) => {
            for (find, name) in finds.iter().zip(names) {
                record.levels.push(level_record(find, Some(name)));
            }
        }
        None => record.only_level = finds.first().map(|find| level_record(find, None)),
    }
    record
}
