//! The measures by which a row of plain text is told from prose, and from a line of sizes.

use super::alphabet::Alphabet;
use crate::language::check::cut;
use crate::language::syntax::ast::PictureForm;

/// The longest word that `tile other` takes for a cell, among characters, unless it is a number.
/// With longer ones, any title would be a row of words.
const LONGEST_CELL: usize = 2;
/// Room for three sizes and a few cells. It keeps a long row from being parsed as numbers.
const MOST_NUMBERS: usize = 16;

/// What a line would be if it were read as a row.
pub struct Measure {
    /// How many cells it has, apart from blanks at its ends.
    pub width: usize,
    /// How many of them are not blank.
    pub visible: usize,
    /// How many of the visible ones are tiles.
    pub known: usize,
    /// Whether its first and its last cell are tiles.
    pub is_framed_by_tiles: bool,
    /// Whether it has a blank inside, though the rules allow none.
    pub has_stray_blank: bool,
    /// Whether blanks or commas part its cells, though the rules' own grids are of characters.
    pub is_spaced: bool,
}

/// What the rules make of one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CellClass {
    Blank,
    Tile,
    Unknown,
}

impl Measure {
    pub fn of(line: &str, alphabet: &Alphabet) -> Self {
        let row = line.trim_start();
        let form = alphabet.form;
        let words = spaced(row, alphabet);
        let is_cell =
            |word: &str| alphabet.accepts(word) && (word.len() <= LONGEST_CELL || is_number(word));
        let may_be_spaced = form == PictureForm::Characters && !alphabet.allows_blanks();
        if may_be_spaced && row.contains([' ', '\t', ',']) && words.clone().all(is_cell) {
            let width = words.count();
            let tiles = std::iter::repeat_n(CellClass::Tile, width);
            return Self { is_spaced: width > 1, ..Self::count(tiles, alphabet) };
        }
        // Most rows are ASCII, and need not be cut into graphemes.
        if form != PictureForm::Words && row.is_ascii() {
            let classes = row.bytes().map(|byte| match byte {
                b' ' => CellClass::Blank,
                _ if alphabet.has_other || alphabet.names_char(byte.into()) => CellClass::Tile,
                _ => CellClass::Unknown,
            });
            return Self::count(classes, alphabet);
        }
        let classes = cut(row, form).map(|cell| match cell {
            " " => CellClass::Blank,
            _ if alphabet.accepts(cell) => CellClass::Tile,
            _ => CellClass::Unknown,
        });
        Self::count(classes, alphabet)
    }

    fn count(cells: impl Iterator<Item = CellClass>, alphabet: &Alphabet) -> Self {
        let mut width = 0;
        let mut visible = 0;
        let mut known = 0;
        let mut first = CellClass::Blank;
        let mut last = CellClass::Blank;
        for cell in cells {
            if width == 0 {
                first = cell;
            }
            last = cell;
            width += 1;
            visible += usize::from(cell != CellClass::Blank);
            known += usize::from(cell == CellClass::Tile);
        }
        Self {
            width,
            visible,
            known,
            is_framed_by_tiles: first == CellClass::Tile && last == CellClass::Tile,
            has_stray_blank: visible < width && !alphabet.allows_blanks(),
            is_spaced: false,
        }
    }

    pub fn is_all_tiles(&self) -> bool {
        self.known == self.visible && !self.has_stray_blank
    }

    /// Whether more than half of its visible cells are tiles.
    pub fn is_mostly_tiles(&self) -> bool {
        2 * self.known > self.visible
    }
}

/// The cells of a row that blanks or commas part.
pub fn spaced<'t>(row: &'t str, alphabet: &Alphabet) -> impl Iterator<Item = &'t str> + Clone {
    let commas_part = !alphabet.names_char(',');
    let parts = move |char: char| char.is_whitespace() || char == ',' && commas_part;
    row.split(parts).filter(|cell| !cell.is_empty())
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The numbers of a line that could give the size of a grid. Any other line has none.
pub fn possible_sizes(line: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    for word in line.split_whitespace() {
        // What counts as a number must not depend on the width of `usize`.
        match word.parse::<u64>() {
            Ok(number) if is_number(word) && numbers.len() < MOST_NUMBERS => {
                numbers.push(number.try_into().unwrap_or(usize::MAX));
            }
            _ => return Vec::new(),
        }
    }
    // `000` and `01` are rows.
    let is_padded = numbers.len() == 1 && line.trim().len() > 1 && line.trim().starts_with('0');
    if is_padded { Vec::new() } else { numbers }
}
