//! The measures by which a row of plain text is told from prose.

use super::alphabet::Alphabet;
use crate::language::check::cut;
use crate::language::syntax::ast::PictureForm;

/// The longest word that `tile other` takes for a cell, among characters, unless it is a number.
const LONGEST_CELL: usize = 2;

pub struct Measure {
    /// Its cells, blanks at its ends apart.
    pub width: usize,
    /// Its visible cells, and how many of those are tiles.
    pub visible: usize,
    pub known: usize,
    pub is_framed_by_tiles: bool,
    pub has_stray_blank: bool,
    /// Whether blanks or commas part its cells, though the rules' own grids are of characters.
    pub is_spaced: bool,
}

/// The cells of a row that blanks or commas part.
pub fn spaced<'t>(row: &'t str, alphabet: &Alphabet) -> impl Iterator<Item = &'t str> + Clone {
    let has_commas = !alphabet.names(',');
    let parts = move |char: char| char.is_whitespace() || char == ',' && has_commas;
    row.split(parts).filter(|cell| !cell.is_empty())
}

pub fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

impl Measure {
    pub fn of(line: &str, alphabet: &Alphabet) -> Self {
        let row = line.trim_start();
        let form = alphabet.form;
        let is_cell =
            |word: &str| alphabet.knows(word) && (word.len() <= LONGEST_CELL || is_number(word));
        let words = spaced(row, alphabet);
        let may_be_spaced = form == PictureForm::Characters && !alphabet.allows_blanks();
        if may_be_spaced && row.contains([' ', '\t', ',']) && words.clone().all(is_cell) {
            let width = words.count();
            return Self {
                is_spaced: width > 1,
                ..Self::tally((0..width).map(|_| Some(true)), alphabet)
            };
        }
        if form != PictureForm::Words && row.is_ascii() {
            let cell = |byte: u8| {
                (byte != b' ').then(|| alphabet.has_other || alphabet.names(byte.into()))
            };
            return Self::tally(row.bytes().map(cell), alphabet);
        }
        Self::tally(
            cut(row, form).map(|cell| (cell != " ").then(|| alphabet.knows(cell))),
            alphabet,
        )
    }

    /// For each cell: `None` for a blank, or else whether it is a tile.
    fn tally(cells: impl Iterator<Item = Option<bool>>, alphabet: &Alphabet) -> Self {
        let mut width = 0;
        let mut visible = 0;
        let mut known = 0;
        let mut ends = [None; 2];
        for cell in cells {
            ends = [if width == 0 { cell } else { ends[0] }, cell];
            width += 1;
            visible += usize::from(cell.is_some());
            known += usize::from(cell == Some(true));
        }
        Self {
            width,
            visible,
            known,
            is_framed_by_tiles: ends == [Some(true); 2],
            has_stray_blank: visible < width && !alphabet.allows_blanks(),
            is_spaced: false,
        }
    }

    pub fn is_all_tiles(&self) -> bool {
        self.known == self.visible && !self.has_stray_blank
    }
}
