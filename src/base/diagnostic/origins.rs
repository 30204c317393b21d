//! Leads from a text that was put together from pieces back to where the pieces were written.

use std::ops::Range;

use super::source::{FileId, Span};

/// Where each piece of one source came from.
#[derive(Default)]
pub struct Origins {
    /// The source that was put together. `None` until it has been added.
    pub file: Option<FileId>,
    /// They are in the order of their starts.
    pieces: Vec<TextPiece>,
}

/// One piece of the source that was put together. It lasts until the next one starts.
struct TextPiece {
    /// Its offset in that source.
    start: u32,
    /// Where it was written.
    origin: Span,
    /// Whether it is a copy, so that each of its bytes can be followed.
    is_copy: bool,
}

impl Origins {
    /// Notes that the text from `start` on comes from `origin`. Pieces must be added in order.
    pub fn add(&mut self, start: usize, origin: Span, is_copy: bool) {
        self.pieces.push(TextPiece { start: start as u32, origin, is_copy });
    }

    /// Where the text of a span was written. A span of any other source is its own origin.
    pub fn of(&self, span: Span) -> Span {
        if self.file != Some(span.file) || self.pieces.is_empty() {
            return span;
        }
        let first = self.piece_at(span.start);
        let last = self.piece_at(span.end.saturating_sub(1));
        let start = first.follow(span.start).start;
        let end = last.follow(span.end).end.max(start);
        Span { start, end, ..first.origin }
    }

    fn piece_at(&self, offset: u32) -> &TextPiece {
        let started = self.pieces.partition_point(|piece| piece.start <= offset);
        &self.pieces[started.saturating_sub(1)]
    }
}

impl TextPiece {
    /// Where an offset came from: one point if the piece is a copy, or else all of its origin.
    fn follow(&self, offset: u32) -> Range<u32> {
        let Span { start, end, .. } = self.origin;
        let copied = (start + offset.saturating_sub(self.start)).min(end);
        if self.is_copy { copied..copied } else { start..end }
    }
}
