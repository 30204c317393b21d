//! The record of an error or a warning.

use serde::Serialize;

use crate::base::diagnostic::{Diagnostic, Label, Sources};
use crate::present::render::diagnostic::shortened;

#[derive(Serialize)]
#[serde(tag = "type", rename = "diagnostic")]
struct DiagnosticRecord<'a> {
    severity: &'static str,
    code: &'static str,
    message: String,
    file: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    help: Option<String>,
    note: Option<String>,
    related: Vec<RelatedPlace<'a>>,
}

/// Another place that has a part in the same mistake.
#[derive(Serialize)]
struct RelatedPlace<'a> {
    column: usize,
    file: &'a str,
    line: usize,
    message: String,
}

pub fn diagnostic(found: &Diagnostic, sources: &Sources) -> impl Serialize {
    let related = |Label { span, text }: &Label| {
        let source = sources.get(span.file);
        let (line, column) = source.line_and_column(span.start as usize);
        RelatedPlace { column, file: &source.name, line, message: shortened(text) }
    };
    let span = found.label.span;
    let source = sources.get(span.file);
    let (line, column) = source.line_and_column(span.start as usize);
    let (end_line, end_column) = source.line_and_column(span.end as usize);
    DiagnosticRecord {
        severity: if found.is_error() { "error" } else { "warning" },
        code: found.code.name(),
        message: shortened(&found.message),
        file: &source.name,
        line,
        column,
        end_line,
        end_column,
        help: found.help.as_deref().map(shortened),
        note: found.note.as_deref().map(shortened),
        related: found.related.iter().map(related).collect(),
    }
}
