//! A diagnostic for a person. miette draws the excerpt, from lines that are cropped and cleaned
//! first, since it neither shortens a long line nor hides a control character.

use std::fmt;
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use super::style::{Ink, Style, clean, defused};
use crate::diagnostic::{Diagnostic, Label, Sources, Span};

/// In characters: the longest line that is shown whole, and what is kept of a longer one.
const WHOLE_LINE: usize = 140;
const CONTEXT: usize = 36;
const LONGEST_LABELLED: usize = 60;
/// The longest word of a message, and the longest message.
const LONGEST_WORD: usize = 120;
const LONGEST_MESSAGE: usize = 1200;

pub fn render(found: &Diagnostic, sources: &Sources, style: Style) -> String {
    let (word, ink) = if found.is_error() { ("error", Ink::Bad) } else { ("warning", Ink::Notice) };
    let head = style.paint(ink, format_args!("{word}[{}]", found.code.name()));
    let mut text =
        format!("{head}: {}\n", style.paint(Ink::Strong, clean(&shortened(&found.message))));
    let theme = if style.has_colour {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    let mut drawn = String::new();
    let handler = GraphicalReportHandler::new_themed(theme).with_context_lines(0).with_links(false);
    if handler.render_report(&mut drawn, &Excerpt::new(found, sources)).is_ok() {
        text.extend(drawn.split_inclusive('\n').skip_while(|line| !line.contains('╭')));
    }
    for (word, remark) in [("note", &found.note), ("help", &found.help)] {
        if let Some(remark) = remark {
            text += &format!(
                "  {} {}\n",
                style.paint(Ink::Route, format_args!("{word}:")),
                clean(&shortened(remark))
            );
        }
    }
    text
}

/// A message may quote the user, whose words can be of any length.
pub fn shortened(message: &str) -> String {
    fn cropped(text: &str, most: usize) -> String {
        match text.char_indices().nth(most).zip(text.char_indices().nth_back(most / 4)) {
            Some(_) => {
                let tail = text.char_indices().nth_back(most / 4).map_or(0, |(at, _)| at);
                format!("{}…{}", text.chars().take(most / 2).collect::<String>(), &text[tail..])
            }
            None => text.into(),
        }
    }
    let message = cropped(message, LONGEST_MESSAGE);
    message.split(' ').map(|word| cropped(word, LONGEST_WORD)).collect::<Vec<_>>().join(" ")
}

/// The labelled lines, one after another.
#[derive(Debug, Default)]
struct Excerpt {
    text: String,
    lines: Vec<Shown>,
    labels: Vec<LabeledSpan>,
}

#[derive(Debug)]
struct Shown {
    file: String,
    /// Where it starts in its file, and its part of `Excerpt::text`.
    origin: usize,
    bytes: Range<usize>,
    /// From 0, as miette counts.
    number: usize,
    skipped_columns: usize,
}

impl Excerpt {
    fn new(found: &Diagnostic, sources: &Sources) -> Self {
        let mut labels: Vec<(&Label, bool)> =
            found.related.iter().map(|label| (label, false)).collect();
        labels.push((&found.label, true));
        // The place of the error comes first, with whatever is on the lines next to it.
        let line = |span: Span| sources.get(span.file).line_and_column(span.start as usize).0;
        let is_far = |span: Span| {
            span.file != found.label.span.file || line(span).abs_diff(line(found.label.span)) > 1
        };
        labels.sort_by_cached_key(|(label, _)| (is_far(label.span), label.span));
        let mut excerpt = Self::default();
        labels.into_iter().for_each(|(label, is_primary)| excerpt.add(label, is_primary, sources));
        excerpt
    }

    fn add(&mut self, label: &Label, is_primary: bool, sources: &Sources) {
        let source = sources.get(label.span.file);
        let text = &source.text;
        // The end of a file is shown as the end of its last line.
        let start = (label.span.start as usize).min(text.strip_suffix('\n').unwrap_or(text).len());
        let line = source.line_around(start);
        let mut end = (label.span.end as usize).clamp(start, line.end);
        let after = |from: usize, count| {
            text[from..line.end].char_indices().nth(count).map_or(line.end, |(at, _)| from + at)
        };
        let mut window = line.clone();
        if after(line.start, WHOLE_LINE) < line.end {
            end = end.min(after(start, LONGEST_LABELLED));
            let before = text[line.start..start].char_indices().nth_back(CONTEXT);
            window = before.map_or(line.start, |(at, _)| line.start + at)..after(end, CONTEXT);
        }
        let shown = |bytes: Range<usize>| {
            text[bytes].chars().map(|char| if char == '\t' { char } else { defused(char) })
        };
        let lead = if window.start > line.start { "…" } else { "" };
        let file = clean(&source.name).into_owned();
        let is_shown = self
            .lines
            .last()
            .is_some_and(|last| last.file == file && last.origin == window.start && window == line);
        if !is_shown {
            let (first, (number, column)) = (self.text.len(), source.line_and_column(window.start));
            self.text.extend(lead.chars().chain(shown(window.clone())));
            // The blank gives a label at the end of the line something to point at.
            self.text.push_str(if window.end < line.end {
                "…\n"
            } else if start == line.end {
                " \n"
            } else {
                "\n"
            });
            let skipped_columns = column - 1 - lead.chars().count();
            self.lines.push(Shown {
                file,
                origin: window.start,
                bytes: first..self.text.len(),
                number: number - 1,
                skipped_columns,
            });
        }
        let length = |bytes| shown(bytes).map(char::len_utf8).sum::<usize>();
        let offset = self.lines.last().map_or(0, |last| last.bytes.start)
            + lead.len()
            + length(window.start..start);
        let span = (offset, length(start..end).max(usize::from(start == line.end && !is_shown)));
        let text = (!label.text.is_empty()).then(|| clean(&shortened(&label.text)).into_owned());
        self.labels.push(match is_primary {
            true => LabeledSpan::new_primary_with_span(text, span),
            false => LabeledSpan::new_with_span(text, span),
        });
    }
}

impl SourceCode for Excerpt {
    /// Fails for lines that do not follow one another in one file, so that miette keeps them apart.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let line_at = |offset| {
            self.lines
                .iter()
                .position(|line| line.bytes.contains(&offset))
                .ok_or(MietteError::OutOfBounds)
        };
        let lines = &self.lines
            [line_at(span.offset())?..=line_at(span.offset() + span.len().saturating_sub(1))?];
        if !lines
            .windows(2)
            .all(|pair| pair[0].file == pair[1].file && pair[0].number + 1 == pair[1].number)
        {
            return Err(MietteError::OutOfBounds);
        }
        let (first, bytes) = (&lines[0], lines[0].bytes.start..lines[lines.len() - 1].bytes.end);
        let column = first.skipped_columns + self.text[bytes.start..span.offset()].chars().count();
        let data = &self.text.as_bytes()[bytes.clone()];
        Ok(Box::new(MietteSpanContents::new_named(
            first.file.clone(),
            data,
            bytes.into(),
            first.number,
            column,
            lines.len(),
        )))
    }
}

impl miette::Diagnostic for Excerpt {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Excerpt {}
