//! A labelled line, made fit to show. miette neither shortens a long line, on which it may panic,
//! nor hides a control character, and it drops a label at the very end of a file.

use std::ops::Range;

use crate::base::diagnostic::{Sources, Span};
use crate::present::render::style::defused;

/// A line of more characters than this is cropped round the span.
const LONGEST_WHOLE_LINE: usize = 140;
/// A cropped line keeps so many characters of the span, and about so many on each side of it.
/// Together they are no longer than a whole line may be.
const LONGEST_LABELLED: usize = 60;
const CONTEXT: usize = 36;

/// The line on which a span starts, cropped round the span and cleaned.
#[derive(Debug)]
pub struct LabelledLine {
    /// This has no line end.
    pub text: String,
    /// The bytes of `text` that stand for the span.
    pub marked: Range<usize>,
    /// The line of its file on which the span starts. It counts from 0, as miette does.
    pub number: usize,
    /// The column at which the span starts, also from 0.
    pub column: usize,
    /// Whether nothing was cropped.
    pub is_whole: bool,
}

impl LabelledLine {
    pub fn around(span: Span, sources: &Sources) -> Self {
        let source = sources.get(span.file);
        let file = source.text.as_str();
        // The end of a file is shown as the end of its last line.
        let last_line_end = file.strip_suffix('\n').unwrap_or(file).len();
        let start = (span.start as usize).min(last_line_end);
        let line = source.line_around(start);
        let mut end = (span.end as usize).clamp(start, line.end);

        // This gives the offset some characters further on, but within the line.
        let advanced = |from: usize, count: usize| {
            let reached = file[from..line.end].char_indices().nth(count);
            reached.map_or(line.end, |(offset, _)| from + offset)
        };
        let mut window = line.clone();
        if advanced(line.start, LONGEST_WHOLE_LINE) < line.end {
            end = end.min(advanced(start, LONGEST_LABELLED));
            if let Some((offset, _)) = file[line.start..start].char_indices().nth_back(CONTEXT) {
                window.start += offset;
            }
            window.end = advanced(end, CONTEXT);
        }

        let mut text = String::new();
        if window.start > line.start {
            text.push('…');
        }
        text += &shown(&file[window.start..start]);
        let marked_start = text.len();
        text += &shown(&file[start..end]);
        let marked = marked_start..text.len();
        text += &shown(&file[end..window.end]);
        if window.end < line.end {
            text.push('…');
        }
        let (number, column) = source.line_and_column(start);
        Self { text, marked, number: number - 1, column: column - 1, is_whole: window == line }
    }

    /// Gives a label at the end of the line a blank to point at.
    pub fn pad(&mut self) {
        if self.marked.start == self.text.len() {
            self.text.push(' ');
            self.marked.end += 1;
        }
    }
}

/// Tabs stay, since miette lines labels up with them.
fn shown(text: &str) -> String {
    text.chars()
        .map(|char| if char == '\t' { char } else { defused(char) })
        .collect()
}
