//! The lines of a text in which boards stand among names and notes.

use std::ops::Range;

use super::transcript::{Transcript, naming};
use crate::base::diagnostic::{Code, Diagnostic};

/// What `cat` leaves where one file ends and the next begins: Ctrl-Z, and a byte order mark.
const SEAMS: [char; 2] = ['\u{1a}', '\u{feff}'];
const NOTE_KEYS: [&str; 6] = ["author", "comment", "date", "copyright", "collection", "solution"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind<'t> {
    Blank,
    Row,
    /// A row that starts a floor, whatever stands before it.
    FloorRow,
    /// Perhaps a row with a mistake.
    Unclear,
    /// Text that may be the name of the next board.
    Prose,
    /// `; name`.
    Remark(&'t str),
    /// `Title: name`.
    Title(&'t str),
    /// One mark over and over, as `=====` is.
    Rule,
    /// Neither a row nor a name.
    Note,
}

pub struct Line<'t> {
    /// Without the blanks at its end.
    pub text: &'t str,
    pub kind: Kind<'t>,
}

impl Line<'_> {
    pub fn is_drawn(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::FloorRow | Kind::Unclear)
    }

    /// Whether it is passed over with no mark that says so.
    pub fn is_loose(&self) -> bool {
        matches!(self.kind, Kind::Prose | Kind::Rule)
    }
}

/// The text of each line. A seam between two files counts as a blank one.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEAMS)
        .flat_map(|file| file.lines().chain([&file[file.len()..]]))
        .map(str::trim_end)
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
pub fn marked(text: &str) -> Option<Kind<'_>> {
    if let Some(name) = text.trim_start().strip_prefix(';') {
        let name = name.trim_matches([';', ' ', '\t']);
        return Some(if name.is_empty() { Kind::Note } else { Kind::Remark(name) });
    }
    let Some((key, value)) = keyed(text) else { return text.is_empty().then_some(Kind::Blank) };
    match key.to_lowercase().as_str() {
        "title" | "name" if value.is_empty() => Some(Kind::Note),
        "title" | "name" => Some(Kind::Title(value)),
        key => NOTE_KEYS.contains(&key).then_some(Kind::Note),
    }
}

/// Whether a line is one mark over and over, as `=====` is.
pub fn is_rule(text: &str) -> bool {
    let mut marks = text.chars().filter(|char| !char.is_whitespace());
    marks
        .next()
        .is_some_and(|first| !first.is_alphanumeric() && marks.all(|mark| mark == first))
}

/// What a line is that has no mark and is no row.
pub fn prose(text: &str) -> Kind<'_> {
    if is_rule(text) { Kind::Rule } else { Kind::Prose }
}

/// From a `Comment:` to its `Comment-End:`, anything goes.
pub fn hide_comment_blocks(lines: &mut [Line]) {
    let mut opened = None;
    for index in 0..lines.len() {
        let is = |text: &str| lines[index].text.trim().eq_ignore_ascii_case(text);
        if is("comment:") {
            opened = Some(index);
        } else if let Some(first) = opened.take_if(|_| is("comment-end:") || is("comment_end:")) {
            for line in lines[first..=index].iter_mut() {
                line.kind = Kind::Note;
            }
        }
    }
}

/// The lines of each board. With floors, one blank line parts two of them.
pub fn boards(lines: &[Line], has_floors: bool) -> Vec<Range<usize>> {
    let mut boards: Vec<Range<usize>> = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.is_drawn()) {
        let goes_on = |board: &&mut Range<usize>| match &lines[board.end..index] {
            [] => true,
            [gap] if has_floors && gap.kind == Kind::Blank => true,
            _ => line.kind == Kind::FloorRow,
        };
        match boards.last_mut().filter(goes_on) {
            Some(board) => board.end = index + 1,
            None => boards.push(index..index + 1),
        }
    }
    boards
}

/// The error for a line of `Kind::Unclear`. `as_row` is what would make a row of it.
pub fn report_unclear(row: &str, stranger: Option<&str>, as_row: &str, out: &mut Transcript) {
    let message = naming("this line could be a title, or a row with a mistake", stranger);
    out.report(
        Diagnostic::error(Code::AmbiguousLine, out.span(row), message)
            .help(format!("if it is a title, start it with `;`; if it is a row, {as_row}")),
    );
}
