//! The records of `--json`: one object a line. `docs/commands.md` describes their fields, which
//! are written in the order in which they are declared.

mod analysis;
mod conserved;
mod diagnostic;
mod route;
mod search;
mod source;
mod write;

use serde::Serialize;

pub use analysis::{analysis, brief_analysis};
pub use diagnostic::diagnostic;
pub use search::{replayed_test, solution, test, verification};
pub use source::{Generation, generated, imported};
pub use write::{Record, line, write_line};

/// One of the bundled examples.
#[derive(Serialize)]
#[serde(tag = "type", rename = "example")]
pub struct ExampleRecord<'a> {
    pub name: &'a str,
    pub title: &'a str,
    pub blurb: &'a str,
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

fn is_zero(count: &u64) -> bool {
    *count == 0
}
