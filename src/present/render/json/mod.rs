//! The records of `--json`: one object a line. `docs/commands.md` describes their fields, which
//! are written in the order in which they are declared.

mod conserved;
mod diagnostic;
mod route;
mod search;
mod write;

use serde::Serialize;

pub use diagnostic::diagnostic;
pub use search::{analysis, replayed_test, solution, test, verification};
pub use write::{Record, line, write_line};

use crate::base::limits::Limit;
use crate::solve::Solution;

/// One of the bundled examples.
#[derive(Serialize)]
#[serde(tag = "type", rename = "example")]
pub struct ExampleRecord<'a> {
    pub name: &'a str,
    pub shows: &'a str,
    pub family: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<&'a str>,
}

/// A limit that ended the work on a whole file.
#[derive(Serialize)]
#[serde(tag = "type", rename = "limit")]
pub struct LimitRecord<'a> {
    pub file: &'a str,
    pub limit: &'static str,
    /// How many candidates of `generate` met the state limit.
    #[serde(skip_serializing_if = "is_zero")]
    pub skipped: u64,
}

/// What `fmt` made of one file.
#[derive(Serialize)]
#[serde(tag = "type", rename = "format")]
pub struct FormatRecord<'a> {
    pub file: &'a str,
    pub changed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<&'a str>,
}

/// A `.maze` file that was imported or generated.
#[derive(Default, Serialize)]
#[serde(tag = "type", rename = "source")]
struct SourceRecord<'a> {
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "is_zero")]
    skipped: u64,
}

pub fn imported(text: &str) -> impl Serialize {
    SourceRecord { text, ..SourceRecord::default() }
}

/// `limit` is what cut the run short. `skipped` counts the candidates that met the state limit.
pub fn generated(
    text: &str,
    best: &Solution,
    limit: Option<Limit>,
    skipped: u64,
) -> impl Serialize {
    SourceRecord {
        text,
        cost: Some(best.cost),
        solutions: Some(best.count.to_string()),
        limit: limit.map(Limit::name),
        skipped,
    }
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}
