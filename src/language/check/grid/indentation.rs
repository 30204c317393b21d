//! Warns of a row that is indented unlike the others, where a blank is no cell.

use super::cells::BLANKS;
use super::text::span_of_slice;
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::check::findings::Findings;

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(BLANKS).len()]
}

/// Such a row looks shifted, but its cells are counted from its first symbol.
pub fn lint(sources: &Sources, body: Span, findings: &mut Findings) {
    let text = sources.text(body);
    let rows = || text.lines().filter(|line| indentation(line).len() < line.len());
    let Some(leftmost) = rows().min_by_key(|row| indentation(row).len()) else { return };
    let margin = indentation(leftmost);

    // A tab in one row and blanks in another may well line up, so only a longer margin counts.
    let is_shifted = |row: &&str| row.starts_with(margin) && indentation(row).len() > margin.len();
    let Some(shifted) = rows().find(is_shifted) else { return };
    let extra = span_of_slice(body, text, &indentation(shifted)[margin.len()..]);
    let message = "this row is indented further than another, but a blank is no cell here";
    let warning = Diagnostic::warning(Code::IndentedRow, extra, message)
        .label("ignored, so the row starts in column 1")
        .help("line the rows up; or declare `tile ' '`, and these blanks are cells");
    findings.report(warning);
}
