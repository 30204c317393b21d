//! Byte offsets to the protocol's lines and columns, and back.

use lsp_types::{Position, PositionEncodingKind, Range};

use crate::diagnostic::Span;

/// What a column counts.
#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    /// The first that the client offers; the protocol's default is UTF-16.
    pub fn preferred(offered: Vec<PositionEncodingKind>) -> Self {
        let known = |kind: &PositionEncodingKind| {
            [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|own| own.kind() == *kind)
        };
        offered.iter().find_map(known).unwrap_or(Self::Utf16)
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn units(self, char: char) -> usize {
        match self {
            Self::Utf8 => char.len_utf8(),
            Self::Utf16 => char.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

pub struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
    encoding: Encoding,
}

impl<'t> Lines<'t> {
    /// A line ends at LF, CRLF or CR.
    pub fn new(text: &'t str, encoding: Encoding) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes())
            .filter(|&at| !text[at..].starts_with("\r\n"));
        Self { text, starts: [0].into_iter().chain(ends.map(|at| at + 1)).collect(), encoding }
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let column: usize = self.text[self.starts[line]..offset]
            .chars()
            .map(|char| self.encoding.units(char))
            .sum();
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start as usize), self.position(span.end as usize))
    }

    /// A position past the end of its line means that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let mut column = 0;
        let past = self.text[start..].char_indices().find(|&(_, char)| {
            column += self.encoding.units(char);
            column > position.character as usize || char == '\n' || char == '\r'
        });
        past.map_or(self.text.len(), |(at, _)| start + at)
    }
}
