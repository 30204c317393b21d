//! The places of a picture in text, and what is written at one.

use foldhash::HashMap;
use unicode_width::UnicodeWidthStr;

use crate::language::model::Cell;
use crate::present::render::style::{Ink, Style, clean};

/// A place in the picture, on a grid that is twice as fine as the board's: cell `(r, c)` is at
/// `(2r, 2c)`, with the gaps and the corners between cells at odd rows and columns.
pub type FinePlace = Cell;

/// What is written at each place that is not blank.
pub type GlyphMap = HashMap<FinePlace, Glyph>;

pub fn fine_place(cell: Cell) -> FinePlace {
    (cell + cell).on_floor(cell.floor)
}

/// The cell at a place, or `None` for a gap or a corner.
pub fn cell_at(place: FinePlace) -> Option<Cell> {
    let FinePlace { floor, row, col } = place;
    (row % 2 == 0 && col % 2 == 0).then_some(Cell { floor, row: row / 2, col: col / 2 })
}

/// What is written in one cell, or in one gap between cells.
#[derive(Clone, Default)]
pub struct Glyph {
    pub text: String,
    pub ink: Ink,
    /// Whether its colour fills the cell.
    pub is_wide: bool,
    /// Whether its one character is repeated to fill the room, as a wall's is.
    pub is_repeated: bool,
    /// Whether its text says nothing that should not be covered.
    pub is_bare: bool,
    /// Whether its text says how a piece on it can move, and so must be seen beside that piece.
    pub is_telling: bool,
    pub brackets: Option<Brackets>,
}

/// Two characters round a cell's text, which mark the cell without hiding anything.
#[derive(Clone, Copy)]
pub struct Brackets {
    pub open: char,
    pub close: char,
    pub ink: Ink,
}

impl Brackets {
    pub const PLAYER: Self = Self { open: '[', close: ']', ink: Ink::Notice };
    pub const HELD: Self = Self { open: '[', close: ']', ink: Ink::Chosen };
    pub const CURSOR: Self = Self { open: '»', close: '«', ink: Ink::Chosen };
    pub const GOAL: Self = Self { open: '{', close: '}', ink: Ink::Good };
    /// A cell that the player can reach, or where a route stops.
    pub const VISITED: Self = Self { open: '(', close: ')', ink: Ink::Route };
    /// The columns that any pair takes.
    pub const WIDTH: usize = 2;
}

impl Glyph {
    pub fn new(text: &str, ink: Ink) -> Self {
        Self { text: clean(text).into_owned(), ink, ..Self::default() }
    }

    /// Takes on all of another glyph but its brackets.
    pub fn put(&mut self, other: Glyph) {
        *self = Glyph { brackets: self.brackets, ..other };
    }

    /// The columns that it takes with its brackets.
    pub fn width(&self) -> usize {
        self.text.width() + self.brackets.map_or(0, |_| Brackets::WIDTH)
    }

    /// Writes it in the middle of `room` columns.
    pub fn paint(&self, room: usize, with_brackets: bool, style: Style) -> String {
        match self.brackets {
            Some(Brackets { open, close, ink }) if with_brackets && room > Brackets::WIDTH => {
                let inner = self.paint_text(room - Brackets::WIDTH, style);
                style.paint(ink, open) + &inner + &style.paint(ink, close)
            }
            _ => self.paint_text(room, style),
        }
    }

    fn paint_text(&self, room: usize, style: Style) -> String {
        if self.is_repeated {
            return style.paint(self.ink, self.text.repeat(room));
        }
        let spare = room.saturating_sub(self.text.width());
        let left = " ".repeat(spare / 2);
        let right = " ".repeat(spare - spare / 2);
        if self.is_wide {
            style.paint(self.ink, format_args!("{left}{}{right}", self.text))
        } else {
            format!("{left}{}{right}", style.paint(self.ink, &self.text))
        }
    }
}
