//! Finds a cell of a board in the text that draws it, for diagnostics and editors.

use std::sync::Arc;

use super::cells::{between_posts, cut};
use crate::base::diagnostic::text::bytes_in;
use crate::base::diagnostic::{Sources, Span};
use crate::language::syntax::ast::PictureForm;

/// Where the cells of a drawing are written.
pub struct GridText {
    pub form: PictureForm,
    /// The text of each row of cells, floor by floor.
    pub(super) rows: Vec<Span>,
    /// For each row of a picture of walls, the columns of its posts.
    pub(super) posts: Vec<Arc<[usize]>>,
    /// Blanks that would have made the board wider, had they counted.
    pub trailing_blanks: Option<Span>,
}

impl GridText {
    /// The text of each row of cells, floor by floor.
    pub fn rows(&self) -> &[Span] {
        &self.rows
    }

    /// The columns of the posts beside a row of a picture of walls.
    pub fn posts(&self, row: usize) -> &[usize] {
        &self.posts[row]
    }

    /// The written cells of a row, counted from 0. A short row has fewer than the board.
    pub fn cells(&self, sources: &Sources, row: usize) -> Vec<Span> {
        let span = self.rows[row];
        let text = sources.text(self.rows[row]);
        match self.form {
            PictureForm::Walls => between_posts(text, &self.posts[row])
                .into_iter()
                .map(|cell| part(span, text, cell))
                .collect(),
            form => cut(text, form).map(|cell| part(span, text, cell)).collect(),
        }
    }

    /// Counts from 0. A cell that is not written is the end of its row.
    pub fn span_of(&self, sources: &Sources, row: usize, col: usize) -> Span {
        let span = self.rows[row];
        let text = sources.text(self.rows[row]);
        match self.form {
            PictureForm::Walls => self.cells(sources, row).get(col).copied(),
            form => cut(text, form).nth(col).map(|cell| part(span, text, cell)),
        }
        .unwrap_or(Span { start: span.end, ..span })
    }

    /// The row whose text holds this place.
    pub fn row_at(&self, place: Span) -> Option<usize> {
        self.rows.iter().position(|row| row.contains(place))
    }
}

/// The span of `inner`, which is a slice of `text`, whose span is `whole`.
pub fn part(whole: Span, text: &str, inner: &str) -> Span {
    let start = whole.start as usize + bytes_in(text, inner).start;
    Span::new(whole.file, start..start + inner.len())
}
