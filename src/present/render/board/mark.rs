//! The places of a picture in text, and what is written at one.

use unicode_width::UnicodeWidthStr;

use crate::language::model::Cell;
use crate::present::render::style::{Ink, Style};

/// Rows and columns of the picture: cell `(r, c)` is at `(2r, 2c)`, with gaps and corners between.
pub type Spot = Cell;

pub fn spot(cell: Cell) -> Spot {
    (cell + cell).on_floor(cell.floor)
}

#[derive(Clone, Default)]
pub struct Mark {
    pub text: String,
    pub ink: Ink,
    /// Whether its colour fills the cell.
    pub is_wide: bool,
    /// Whether its text says nothing that should not be covered.
    pub is_bare: bool,
    /// Whether its text says how a piece on it can move, and so must be seen beside its label.
    pub is_telling: bool,
    pub brackets: Option<([&'static str; 2], Ink)>,
}

impl Mark {
    /// Takes on another's text and colour.
    pub fn put(&mut self, other: Mark) {
        *self = Mark { brackets: self.brackets, ..other };
    }

    pub fn width(&self) -> usize {
        self.text.width() + 2 * usize::from(self.brackets.is_some())
    }

    /// In the middle of `room` characters.
    pub fn paint(&self, room: usize, has_brackets: bool, style: Style) -> String {
        let brackets = self.brackets.filter(|_| has_brackets && room > 2);
        let spare = room.saturating_sub(self.text.width() + 2 * usize::from(brackets.is_some()));
        let left = " ".repeat(spare / 2);
        let right = " ".repeat(spare - spare / 2);
        let inner = if self.is_wide {
            style.paint(self.ink, format_args!("{left}{}{right}", self.text))
        } else {
            format!("{left}{}{right}", style.paint(self.ink, &self.text))
        };
        match brackets {
            Some(([open, close], ink)) => {
                style.paint(ink, open) + &inner + &style.paint(ink, close)
            }
            None => inner,
        }
    }
}
