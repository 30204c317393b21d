//! What the rules say of the boards that they can take: their symbols, and how they are drawn.

use std::ops::RangeInclusive;

use crate::base::diagnostic::Sources;
use crate::language::check::{Program, cut};
use crate::language::model::{Lattice, Symbol};
use crate::language::syntax::ast::{DeclKind, Picture, PictureForm, Prop, PropKind, TileSymbols};

pub struct Alphabet {
    /// That of the rules' first drawn grid.
    pub form: PictureForm,
    pub lattice: Lattice,
    /// Whether a `tile other` takes every symbol.
    pub has_other: bool,
    /// The rows and columns of the rules' own grids of characters or words.
    pub own_sizes: Vec<(usize, usize)>,
    named: NamedSymbols,
    ascii: [bool; 128],
    /// The symbols of the tiles that hold a piece.
    holders: NamedSymbols,
}

/// What some of the `tile` lines outside any level name.
#[derive(Default)]
struct NamedSymbols {
    ranges: Vec<RangeInclusive<u32>>,
    has_other: bool,
}

impl NamedSymbols {
    /// `is_wanted` is asked of the properties of each line.
    fn of(program: &Program, is_wanted: impl Fn(&[Prop]) -> bool) -> Self {
        let mut named = Self::default();
        for (decl, _) in program.shared_decls() {
            let DeclKind::Tile { symbols, props } = &decl.kind else { continue };
            if !is_wanted(props) {
                continue;
            }
            for written in symbols {
                match numbers_of(written) {
                    Some(range) => named.ranges.push(range),
                    None => named.has_other = true,
                }
            }
        }
        named
    }

    fn spell_out(&self, number: u32) -> bool {
        self.ranges.iter().any(|range| range.contains(&number))
    }
}

/// The `Symbol::number`s that are written, or `None` for `other`.
pub fn numbers_of(written: &TileSymbols) -> Option<RangeInclusive<u32>> {
    let (first, last) = match written {
        TileSymbols::One(only) => (only, only),
        TileSymbols::Range(first, last) => (first, last),
        TileSymbols::Other => return None,
    };
    Some(Symbol::new(&first.text).number()..=Symbol::new(&last.text).number())
}

/// The rows of a drawn grid, and the cells of its first.
pub fn size_of(drawn: &str, form: PictureForm) -> (usize, usize) {
    let mut rows = drawn.lines().map(str::trim).filter(|row| !row.is_empty());
    rows.next()
        .map_or((0, 0), |first| (1 + rows.count(), cut(first, form).count()))
}

impl Alphabet {
    pub fn new(sources: &Sources, program: &Program) -> Self {
        let named = NamedSymbols::of(program, |_| true);
        let is_holds = |prop: &Prop| matches!(prop.kind, PropKind::Holds { .. });
        let has_rows = |picture: &Picture| picture.form != PictureForm::Walls;
        let size = |picture: Picture| size_of(sources.text(picture.body), picture.form);
        Self {
            form: program
                .pictures()
                .next()
                .map_or(PictureForm::Characters, |first| first.form),
            lattice: program.lattice(),
            has_other: named.has_other,
            own_sizes: program.pictures().filter(has_rows).map(size).collect(),
            ascii: std::array::from_fn(|code| named.spell_out(code as u32)),
            named,
            holders: NamedSymbols::of(program, |props| props.iter().any(is_holds)),
        }
    }

    /// Whether these cells have a piece, if the rules draw theirs on the board.
    pub fn could_fill_board<'c>(&self, mut cells: impl Iterator<Item = &'c str>) -> bool {
        let holders = &self.holders;
        let holds = |cell: &str| {
            holders.spell_out(Symbol::new(cell).number()) || holders.has_other && !self.spells(cell)
        };
        holders.ranges.is_empty() && !holders.has_other || cells.any(holds)
    }

    /// Whether a board is one floor of square cells, with a character for each.
    pub fn is_flat(&self) -> bool {
        self.form == PictureForm::Characters && !self.lattice.is_hex() && !self.lattice.has_floors
    }

    /// Whether a `tile` line spells this symbol out.
    pub fn names(&self, symbol: char) -> bool {
        let known = self.ascii.get(symbol as usize).copied();
        known.unwrap_or_else(|| self.named.spell_out(symbol as u32))
    }

    pub fn allows_blanks(&self) -> bool {
        self.names(' ') || self.lattice.is_hex()
    }

    /// Whether some tile takes this cell.
    pub fn knows(&self, cell: &str) -> bool {
        self.has_other || self.spells(cell)
    }

    /// As `names`, for a symbol that may be a word.
    pub fn spells(&self, cell: &str) -> bool {
        if let [byte] = cell.as_bytes() {
            return self.names(char::from(*byte));
        }
        self.named.spell_out(Symbol::new(cell).number())
    }

    /// The first visible cell of a row that no tile takes.
    pub fn stranger<'t>(&self, row: &'t str, form: PictureForm) -> Option<&'t str> {
        cut(row.trim(), form).find(|cell| *cell != " " && !self.knows(cell))
    }
}
