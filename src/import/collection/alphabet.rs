//! What the rules say of the boards that they can take: their symbols, and how they are drawn.

use std::ops::RangeInclusive;

use crate::check::{Program, cut};
use crate::diagnostic::Sources;
use crate::model::{Lattice, Symbol};
use crate::syntax::ast::{Picture, PictureForm};

pub struct Alphabet {
    /// That of the rules' first drawn grid.
    pub form: PictureForm,
    pub lattice: Lattice,
    /// Whether a `tile other` takes every symbol.
    pub has_other: bool,
    /// The rows and columns of the rules' own grids of characters or words.
    pub own_sizes: Vec<(usize, usize)>,
    ranges: Vec<RangeInclusive<u32>>,
    ascii: [bool; 128],
}

/// The rows of a drawn grid, and the cells of its first.
pub fn size_of(drawn: &str, form: PictureForm) -> (usize, usize) {
    let mut rows = drawn.lines().map(str::trim).filter(|row| !row.is_empty());
    rows.next().map_or((0, 0), |first| (1 + rows.count(), cut(first, form).count()))
}

impl Alphabet {
    pub fn new(sources: &Sources, program: &Program) -> Self {
        let (ranges, has_other) = program.alphabet();
        let ascii =
            std::array::from_fn(|code| ranges.iter().any(|range| range.contains(&(code as u32))));
        let has_rows = |picture: &Picture| picture.form != PictureForm::Walls;
        let size = |picture: Picture| size_of(sources.text(picture.body), picture.form);
        Self {
            form: program.pictures().next().map_or(PictureForm::Characters, |first| first.form),
            lattice: program.lattice(),
            has_other,
            own_sizes: program.pictures().filter(has_rows).map(size).collect(),
            ranges,
            ascii,
        }
    }

    /// Whether a board is one floor of square cells, with a character for each.
    pub fn is_flat(&self) -> bool {
        self.form == PictureForm::Characters && !self.lattice.is_hex() && !self.lattice.has_floors
    }

    /// Whether a `tile` line spells this symbol out.
    pub fn names(&self, symbol: char) -> bool {
        let named = |number| self.ranges.iter().any(|range| range.contains(&number));
        self.ascii.get(symbol as usize).copied().unwrap_or_else(|| named(symbol as u32))
    }

    pub fn allows_blanks(&self) -> bool {
        self.names(' ') || self.lattice.is_hex()
    }

    /// Whether some tile takes this cell.
    pub fn knows(&self, cell: &str) -> bool {
        self.has_other
            || self.ranges.iter().any(|range| range.contains(&Symbol::new(cell).number()))
    }

    /// The first visible cell of a row that no tile takes.
    pub fn stranger<'t>(&self, row: &'t str, form: PictureForm) -> Option<&'t str> {
        cut(row.trim(), form).find(|cell| *cell != " " && !self.knows(cell))
    }
}
