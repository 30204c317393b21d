//! Finds a cell of a board in the text that draws it, for diagnostics and editors.

use std::sync::Arc;

use super::cells::{between_posts, cut};
use crate::base::diagnostic::text::bytes_in;
use crate::base::diagnostic::{Sources, Span};
use crate::language::model::Drawing;
use crate::language::syntax::ast::PictureForm;

/// A picture that has been read.
pub struct ReadGrid {
    pub drawing: Drawing,
    pub text: GridText,
}

/// Where the cells of a drawing are written. Rows and columns count from 0, and the rows of each
/// floor follow those of the floor below.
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

    /// The written cells of a row. A short row has fewer than the board.
    pub fn cells(&self, sources: &Sources, row: usize) -> Vec<Span> {
        let span = self.rows[row];
        let text = sources.text(span);
        let span_of_cell = |cell| span_of_slice(span, text, cell);
        match self.form {
            PictureForm::Walls => between_posts(text, &self.posts[row])
                .into_iter()
                .map(span_of_cell)
                .collect(),
            form => cut(text, form).map(span_of_cell).collect(),
        }
    }

    /// Where one cell is written. For one that is not, this is the end of its row.
    pub fn span_of(&self, sources: &Sources, row: usize, col: usize) -> Span {
        let span = self.rows[row];
        let text = sources.text(span);
        let cell = match self.form {
            PictureForm::Walls => between_posts(text, &self.posts[row]).get(col).copied(),
            form => cut(text, form).nth(col),
        };
        match cell {
            Some(cell) => span_of_slice(span, text, cell),
            None => Span { start: span.end, ..span },
        }
    }

    /// The row whose text holds this place.
    pub fn row_at(&self, place: Span) -> Option<usize> {
        self.rows.iter().position(|row| row.contains(place))
    }
}

/// The span of `inner`, which is a slice of `text`, whose span is `whole`.
pub fn span_of_slice(whole: Span, text: &str, inner: &str) -> Span {
    let start = whole.start as usize + bytes_in(text, inner).start;
    Span::new(whole.file, start..start + inner.len())
}
