//! Byte offsets to the protocol's lines and columns, and back.

use line_index::{LineIndex, TextRange, TextSize, WideEncoding, WideLineCol};
use lsp_types::{Position, PositionEncodingKind, Range};

use crate::base::diagnostic::Span;

/// What a column counts.
#[derive(Clone, Copy)]
pub enum ColumnUnit {
    Utf8,
    Utf16,
    Utf32,
}

impl ColumnUnit {
    /// The first that the client offers; the protocol's default is UTF-16.
    pub fn preferred(offered: Vec<PositionEncodingKind>) -> Self {
        let known = |kind: &PositionEncodingKind| {
            [Self::Utf8, Self::Utf16, Self::Utf32]
                .into_iter()
                .find(|own| own.kind() == *kind)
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

    /// `None` if a column counts bytes.
    fn wide(self) -> Option<WideEncoding> {
        match self {
            Self::Utf8 => None,
            Self::Utf16 => Some(WideEncoding::Utf16),
            Self::Utf32 => Some(WideEncoding::Utf32),
        }
    }
}

/// Converts between byte offsets in one text and positions in it.
pub struct LineMap {
    text: String,
    index: LineIndex,
    unit: ColumnUnit,
    /// The bytes at its start that offsets do not count: those of byte order marks.
    skipped: TextSize,
}

impl LineMap {
    pub fn new(text: &str, unit: ColumnUnit) -> Self {
        // The protocol ends a line at a lone CR too, and the index does not. No byte moves here.
        let index = LineIndex::new(&text.replace("\r\n", " \n").replace('\r', "\n"));
        Self { text: text.into(), index, unit, skipped: 0.into() }
    }

    /// For offsets in `decoded`, which lacks any byte order mark that the editor has in `shown`.
    pub fn of_decoded(decoded: &str, shown: &str, unit: ColumnUnit) -> Self {
        let marks = &shown[..shown.len() - shown.trim_start_matches('\u{feff}').len()];
        Self { skipped: TextSize::of(marks), ..Self::new(&format!("{marks}{decoded}"), unit) }
    }

    fn bytes(&self, span: Span) -> TextRange {
        TextRange::new(span.start.into(), span.end.into()) + self.skipped
    }

    fn position(&self, offset: TextSize) -> Position {
        let bytes = self.index.line_col(offset);
        let wide = self.unit.wide().and_then(|wide| self.index.to_wide(wide, bytes));
        Position::new(bytes.line, wide.map_or(bytes.col, |wide| wide.col))
    }

    fn between(&self, bytes: TextRange) -> Range {
        Range::new(self.position(bytes.start()), self.position(bytes.end()))
    }

    pub fn range(&self, span: Span) -> Range {
        self.between(self.bytes(span))
    }

    pub fn whole(&self) -> Range {
        self.between(TextRange::up_to(self.index.len()))
    }

    /// The part of a span on each line where it has any, without the line end.
    pub fn ranges_by_line(&self, span: Span) -> impl Iterator<Item = Range> {
        self.index
            .lines(self.bytes(span))
            .map(|part| TextRange::at(part.start(), TextSize::of(self.visible(part))))
            .filter(|part| !part.is_empty())
            .map(|part| self.between(part))
    }

    /// A position past the end of its line means that end, and one inside a character its start.
    pub fn offset(&self, position: Position) -> usize {
        self.offset_in_text(position).saturating_sub(self.skipped.into())
    }

    fn offset_in_text(&self, position: Position) -> usize {
        let Some(line) = self.index.line(position.line) else { return self.text.len() };
        let place = WideLineCol { line: position.line, col: position.character };
        let in_bytes = self.unit.wide().and_then(|wide| self.index.to_utf8(wide, place));
        let column = in_bytes.map_or(position.character, |place| place.col);
        usize::from(line.start()) + self.visible(line).floor_char_boundary(column as usize)
    }

    /// The text of a line, or of a part of one, without the line end.
    fn visible(&self, line: TextRange) -> &str {
        self.text[line].trim_end_matches(['\r', '\n'])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_position_leads_to_a_character_of_its_line() {
        let lines = LineMap::new("a\r\n🧱é\rb\n", ColumnUnit::Utf16);
        let offsets =
            |line| [0, 1, 2, 3, u32::MAX].map(|col| lines.offset(Position::new(line, col)));
        assert_eq!(offsets(0), [0, 1, 1, 1, 1]);
        assert_eq!(offsets(1), [3, 3, 7, 9, 9]);
        assert_eq!(offsets(2), [10, 11, 11, 11, 11]);
        assert_eq!([offsets(3), offsets(9)], [[12; 5]; 2]);
        assert_eq!(lines.whole().end, Position::new(3, 0));
    }

    #[test]
    fn a_span_is_cut_at_line_ends() {
        let lines = LineMap::new("a 🧱\n\nbc d", ColumnUnit::Utf16);
        let parts = lines.ranges_by_line(Span { start: 2, end: 10, ..Span::default() });
        let parts = parts.map(|part| (part.start.line, part.start.character..part.end.character));
        assert_eq!(parts.collect::<Vec<_>>(), [(0, 2..4), (2, 0..2)]);
    }
}
