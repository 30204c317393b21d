//! The records of `--json`: one object a line. `docs/commands.md` describes their fields, which
//! are written in the order in which they are declared.

mod diagnostic;
mod search;
mod write;

use serde::Serialize;

pub use diagnostic::diagnostic;
pub use search::{analysis, solution, test, verification};
pub use write::line;

use crate::limits::Limit;
use crate::solve::Solution;

#[derive(Serialize)]
#[serde(tag = "type", rename = "example")]
pub struct Example<'a> {
    pub name: &'a str,
    pub shows: &'a str,
    pub family: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<&'a str>,
}

/// A limit that ended the work on a whole file.
#[derive(Serialize)]
#[serde(tag = "type", rename = "limit")]
pub struct Stopped<'a> {
    pub file: &'a str,
    pub limit: &'static str,
}

/// What `fmt` made of one file.
#[derive(Serialize)]
#[serde(tag = "type", rename = "format")]
pub struct Formatted<'a> {
    pub file: &'a str,
    pub changed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<&'a str>,
}

/// A `.maze` file that was imported or generated.
#[derive(Serialize)]
#[serde(tag = "type", rename = "source")]
struct Source<'a> {
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
}

/// `limit` is what cut the search for it short.
pub fn source(text: &str, best: Option<&Solution>, limit: Option<Limit>) -> impl Serialize {
    let solutions = best.map(|best| best.count.to_string());
    Source { text, cost: best.map(|best| best.cost), solutions, limit: limit.map(Limit::name) }
}
