//! Leads from a text that was put together from pieces back to where the pieces were written.

use std::ops::Range;

use super::source::{FileId, Span};

/// Where each piece of one source came from.
#[derive(Default)]
pub struct Origins {
    /// The source that was put together. `None` until it has been added.
    pub file: Option<FileId>,
    /// In order.
    pieces: Vec<Piece>,
}

struct Piece {
    start: u32,
    origin: Span,
    /// Whether it is a copy, so that each of its bytes can be followed.
    is_copy: bool,
}

impl Origins {
    pub fn add(&mut self, start: usize, origin: Span, is_copy: bool) {
        self.pieces.push(Piece { start: start as u32, origin, is_copy });
    }

    /// A span of any other source is its own origin.
    pub fn of(&self, span: Span) -> Span {
        if self.file != Some(span.file) || self.pieces.is_empty() {
            return span;
        }
        let first = self.piece_at(span.start);
        let last = self.piece_at(span.end.saturating_sub(1));
        let start = first.follow(span.start).start;
        Span { start, end: last.follow(span.end).end.max(start), ..first.origin }
    }

    fn piece_at(&self, offset: u32) -> &Piece {
        &self.pieces[self
            .pieces
            .partition_point(|piece| piece.start <= offset)
            .saturating_sub(1)]
    }
}

impl Piece {
    fn follow(&self, offset: u32) -> Range<u32> {
        let Span { start, end, .. } = self.origin;
        let copied = (start + offset.saturating_sub(self.start)).min(end);
        if self.is_copy { copied..copied } else { start..end }
    }
}
