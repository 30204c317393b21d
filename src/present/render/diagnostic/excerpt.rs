//! The lines that a diagnostic points at, in the form in which miette draws them.

use std::fmt;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::line::LabelledLine;
use super::shorten::shortened;
use crate::base::diagnostic::{Diagnostic, FileId, Label, Sources, Span};
use crate::present::render::style::clean;

/// Lines that follow one another in one file, and their labels. miette puts one frame round them.
#[derive(Debug)]
pub struct Excerpt {
    file: FileId,
    name: String,
    text: String,
    labels: Vec<PlacedLabel>,
}

/// A label in an excerpt, and where it is in the file.
#[derive(Debug)]
struct PlacedLabel {
    label: LabeledSpan,
    /// Where its line starts in the excerpt's text.
    line_start: usize,
    line_number: usize,
    column: usize,
}

/// The place of the error comes first, with whatever is on the lines next to it.
pub fn excerpts(found: &Diagnostic, sources: &Sources) -> Vec<Excerpt> {
    let primary = found.label.span;
    let line_of = |span: Span| {
        let (line, _) = sources.get(span.file).line_and_column(span.start as usize);
        line
    };
    let is_far =
        |span: Span| span.file != primary.file || line_of(span).abs_diff(line_of(primary)) > 1;
    let related = found.related.iter().map(|label| (label, false));
    let mut labels: Vec<(&Label, bool)> = related.chain([(&found.label, true)]).collect();
    labels.sort_by_cached_key(|(label, _)| (is_far(label.span), label.span));

    let mut excerpts: Vec<Excerpt> = Vec::new();
    for (label, is_primary) in labels {
        let file = label.span.file;
        let line = LabelledLine::around(label.span, sources);
        let mut excerpt = excerpts
            .pop_if(|last| last.file == file && (last.ends_with(&line) || last.leads_to(&line)))
            .unwrap_or_else(|| Excerpt::new(file, sources));
        excerpt.add(line, &label.text, is_primary);
        excerpts.push(excerpt);
    }
    excerpts
}

impl Excerpt {
    fn new(file: FileId, sources: &Sources) -> Self {
        let name = clean(&sources.get(file).name).into_owned();
        Self { file, name, text: String::new(), labels: Vec::new() }
    }

    /// Whether its last line is this one, so that a further label needs no new line.
    fn ends_with(&self, line: &LabelledLine) -> bool {
        line.is_whole && self.labels.last().is_some_and(|last| last.line_number == line.number)
    }

    /// Whether this line comes right after its last.
    fn leads_to(&self, line: &LabelledLine) -> bool {
        self.labels
            .last()
            .is_some_and(|last| last.line_number + 1 == line.number)
    }

    fn add(&mut self, mut line: LabelledLine, remark: &str, is_primary: bool) {
        let line_start = match self.labels.last() {
            Some(last) if self.ends_with(&line) => last.line_start,
            _ => {
                line.pad();
                let start = self.text.len();
                self.text.extend([&line.text, "\n"]);
                start
            }
        };
        let span = SourceSpan::from(line_start + line.marked.start..line_start + line.marked.end);
        let remark = (!remark.is_empty()).then(|| clean(&shortened(remark)).into_owned());
        let label = if is_primary {
            LabeledSpan::new_primary_with_span(remark, span)
        } else {
            LabeledSpan::new_with_span(remark, span)
        };
        self.labels.push(PlacedLabel {
            label,
            line_start,
            line_number: line.number,
            column: line.column,
        });
    }
}

impl SourceCode for Excerpt {
    /// Gives the text from the line of the label at which `span` starts to the end of the excerpt.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let placed = self
            .labels
            .iter()
            .find(|placed| placed.label.offset() == span.offset());
        let placed = placed.ok_or(MietteError::OutOfBounds)?;
        let lines = &self.text[placed.line_start..];
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            lines.as_bytes(),
            (placed.line_start, lines.len()).into(),
            placed.line_number,
            placed.column,
            lines.lines().count(),
        )))
    }
}

impl miette::Diagnostic for Excerpt {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().map(|placed| placed.label.clone())))
    }
}

/// An excerpt has no message of its own.
impl fmt::Display for Excerpt {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Excerpt {}
