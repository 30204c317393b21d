//! The lines of a text in which boards stand among names and notes.

use std::ops::Range;

use super::transcript::{Transcript, with_unknown_symbol};
use crate::base::diagnostic::{Code, Diagnostic};

/// What `cat` leaves where one file ends and the next begins: Ctrl-Z, and a byte order mark.
const SEAMS: [char; 2] = ['\u{1a}', '\u{feff}'];
/// The keys of lines such as `Author: name`, which say nothing of a board or its name.
const NOTE_KEYS: [&str; 6] = ["author", "comment", "date", "copyright", "collection", "solution"];

/// What a line is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind<'t> {
    Blank,
    Row,
    /// A row that starts a floor, whatever stands before it.
    FloorRow,
    /// A line that may be a row with a mistake, or a title. If its neighbours do not decide, it is
    /// an error.
    Unclear,
    /// Text that may be the name of the next board.
    Prose,
    /// A line such as `; name`.
    Remark(&'t str),
    /// A line such as `Title: name`.
    Title(&'t str),
    /// One mark over and over, as `=====` is.
    Divider,
    /// Neither a row nor a name.
    Note,
}

/// One line of the published text.
pub struct TextLine<'t> {
    /// The line without the blanks at its end.
    pub text: &'t str,
    pub kind: LineKind<'t>,
}

impl TextLine<'_> {
    /// Whether it is part of a board, or may be.
    pub fn is_drawn(&self) -> bool {
        matches!(self.kind, LineKind::Row | LineKind::FloorRow | LineKind::Unclear)
    }

    /// Whether it is passed over with no mark that says so.
    pub fn is_unmarked_text(&self) -> bool {
        matches!(self.kind, LineKind::Prose | LineKind::Divider)
    }
}

/// The text of each line. A seam between two files counts as a blank one.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(SEAMS).flat_map(|file| {
        // The blank line is a slice of the text, like any other, so that it has a place.
        let seam = &file[file.len()..];
        file.lines().chain([seam])
    });
    lines.map(str::trim_end)
}

/// The blanks and tabs at the start of a line.
pub fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// The indexes of the lines above and below one. Either may lie outside the text.
pub fn around(index: usize) -> [usize; 2] {
    [index.wrapping_sub(1), index + 1]
}

/// The key and the value of a line such as `Author: name`.
pub fn keyed(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(':')?;
    let is_key = key
        .trim()
        .chars()
        .all(|char| char.is_alphabetic() || " -".contains(char));
    is_key.then(|| (key.trim(), value.trim()))
}

/// What a line is by its own mark, if it has one.
pub fn marked(text: &str) -> Option<LineKind<'_>> {
    if let Some(name) = text.trim_start().strip_prefix(';') {
        let name = name.trim_matches([';', ' ', '\t']);
        return Some(if name.is_empty() { LineKind::Note } else { LineKind::Remark(name) });
    }
    if text.is_empty() {
        return Some(LineKind::Blank);
    }
    let (key, value) = keyed(text)?;
    match key.to_lowercase().as_str() {
        "title" | "name" if value.is_empty() => Some(LineKind::Note),
        "title" | "name" => Some(LineKind::Title(value)),
        key => NOTE_KEYS.contains(&key).then_some(LineKind::Note),
    }
}

/// Whether a line is one mark over and over, as `=====` is.
pub fn is_one_mark_repeated(text: &str) -> bool {
    let mut marks = text.chars().filter(|char| !char.is_whitespace());
    marks
        .next()
        .is_some_and(|first| !first.is_alphanumeric() && marks.all(|mark| mark == first))
}

/// What a line is that has no mark and is no row.
pub fn prose(text: &str) -> LineKind<'_> {
    if is_one_mark_repeated(text) { LineKind::Divider } else { LineKind::Prose }
}

/// Makes notes of all lines from a `Comment:` to its `Comment-End:`, whatever they look like.
pub fn hide_comment_blocks(lines: &mut [TextLine]) {
    let mut opened = None;
    for index in 0..lines.len() {
        let is = |text: &str| lines[index].text.trim().eq_ignore_ascii_case(text);
        if is("comment:") {
            opened = Some(index);
        } else if let Some(first) = opened
            && (is("comment-end:") || is("comment_end:"))
        {
            for line in &mut lines[first..=index] {
                line.kind = LineKind::Note;
            }
            opened = None;
        }
    }
}

/// The lines of each board. With floors, one blank line parts two floors and not two boards.
pub fn boards(lines: &[TextLine], has_floors: bool) -> Vec<Range<usize>> {
    let mut boards: Vec<Range<usize>> = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.is_drawn()) {
        let continues = |board: &Range<usize>| match &lines[board.end..index] {
            [] => true,
            [gap] if has_floors && gap.kind == LineKind::Blank => true,
            _ => line.kind == LineKind::FloorRow,
        };
        match boards.last_mut() {
            Some(board) if continues(board) => board.end = index + 1,
            _ => boards.push(index..index + 1),
        }
    }
    boards
}

/// Reports a line that stayed unclear. `as_row` says what would make a row of it.
pub fn report_unclear(row: &str, unknown: Option<&str>, as_row: &str, out: &mut Transcript) {
    let message =
        with_unknown_symbol("this line could be a title, or a row with a mistake", unknown);
    out.report(
        Diagnostic::error(Code::AmbiguousLine, out.span(row), message)
            .help(format!("if it is a title, start it with `;`; if it is a row, {as_row}")),
    );
}
