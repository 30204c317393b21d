//! A labelled line, made fit to show. miette neither shortens a long line, on which it may panic,
//! nor hides a control character, and it drops a label at the very end of a file.

use std::ops::Range;

use crate::base::diagnostic::{Sources, Span};
use crate::present::render::style::defused;

/// In characters: the longest line that is shown whole, and what is kept of a longer one.
const WHOLE_LINE: usize = 140;
const CONTEXT: usize = 36;
const LONGEST_LABELLED: usize = 60;

/// The line on which a span starts, cropped round the span and cleaned.
#[derive(Debug)]
pub struct Line {
    /// Without a line end.
    pub text: String,
    /// The bytes of `text` that stand for the span.
    pub marked: Range<usize>,
    /// Where the span starts in its file. Both count from 0, as miette does.
    pub number: usize,
    pub column: usize,
    pub is_whole: bool,
}

impl Line {
    pub fn around(span: Span, sources: &Sources) -> Self {
        let source = sources.get(span.file);
        let all = source.text.as_str();
        // The end of a file is shown as the end of its last line.
        let start = (span.start as usize).min(all.strip_suffix('\n').unwrap_or(all).len());
        let line = source.line_around(start);
        let mut end = (span.end as usize).clamp(start, line.end);
        let after = |from: usize, count| {
            all[from..line.end]
                .char_indices()
                .nth(count)
                .map_or(line.end, |(at, _)| from + at)
        };
        let mut window = line.clone();
        if after(line.start, WHOLE_LINE) < line.end {
            end = end.min(after(start, LONGEST_LABELLED));
            let before = all[line.start..start].char_indices().nth_back(CONTEXT);
            window = before.map_or(line.start, |(at, _)| line.start + at)..after(end, CONTEXT);
        }

        let cut = |is_cut| if is_cut { "…" } else { "" };
        let before = cut(window.start > line.start).to_owned() + &shown(&all[window.start..start]);
        let marked = shown(&all[start..end]);
        let rest = shown(&all[end..window.end]) + cut(window.end < line.end);
        let (number, column) = source.line_and_column(start);
        Self {
            marked: before.len()..before.len() + marked.len(),
            text: before + &marked + &rest,
            number: number - 1,
            column: column - 1,
            is_whole: window == line,
        }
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
