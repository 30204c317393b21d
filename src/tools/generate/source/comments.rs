//! Finds the comments that go with a declaration.

use crate::base::diagnostic::{Sources, Span};

/// A text on lines of its own, with the comments and the blank lines of the declaration at `span`.
pub fn with_comments(sources: &Sources, span: Span, text: &str) -> String {
    let source = sources.get(span.file);
    let rest = &source.text[span.end as usize..source.line_around(span.end as usize).end];
    let comment = if rest.trim().starts_with("//") { rest } else { "" };
    format!("{}{text}{comment}\n", lines_above(sources, span))
}

/// The comments and the blank lines just above a declaration, each with its line end.
pub fn lines_above(sources: &Sources, span: Span) -> String {
    let source = sources.get(span.file);
    let text = &source.text;
    let line_start = source.line_around(span.start as usize).start;
    // What stands above a line belongs to the first declaration on it.
    if !text[line_start..span.start as usize].trim().is_empty() {
        return String::new();
    }
    let has_no_code = |line: &&str| line.trim().is_empty() || line.trim().starts_with("//");
    let above = text[..line_start].split_inclusive('\n').rev().take_while(has_no_code);
    let length: usize = above.map(str::len).sum();
    text[line_start - length..line_start].into()
}
