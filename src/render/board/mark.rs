//! The places of a picture in text, and what is written at one.

use unicode_width::UnicodeWidthStr;

use crate::model::Cell;
use crate::render::style::{Ink, Style};

/// Rows and columns of the picture: cell `(r, c)` is at `(2r, 2c)`, with gaps and corners between.
pub type Spot = Cell;

pub fn spot(cell: Cell) -> Spot {
    (cell + cell).on_floor(cell.floor)
}

#[derive(Clone, Default)]
pub struct Mark {
    pub text: String,
    pub ink: Ink,
    pub brackets: Option<([&'static str; 2], Ink)>,
}

impl Mark {
    /// In the middle of `room` characters.
    pub fn paint(&self, room: usize, has_brackets: bool, style: Style) -> String {
        let (text, brackets) =
            (style.paint(self.ink, &self.text), self.brackets.filter(|_| has_brackets && room > 2));
        let spare = room.saturating_sub(self.text.width() + 2 * usize::from(brackets.is_some()));
        let (left, right) = (" ".repeat(spare / 2), " ".repeat(spare - spare / 2));
        match brackets {
            Some(([open, close], ink)) => {
                format!("{}{left}{text}{right}{}", style.paint(ink, open), style.paint(ink, close))
            }
            None => format!("{left}{text}{right}"),
        }
    }
}
