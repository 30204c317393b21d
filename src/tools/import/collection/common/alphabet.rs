//! What the rules say of the boards that they can take: their symbols, and how they are drawn.

use std::ops::RangeInclusive;

use crate::base::diagnostic::Sources;
use crate::language::check::{Program, cut, is_line_of_walls};
use crate::language::model::{Lattice, Symbol};
use crate::language::syntax::ast::{DeclKind, Picture, PictureForm, Prop, PropKind, TileSymbols};

/// What a reader needs to know of the rules. It comes from the syntax tree, because the boards are
/// read before the rules are checked.
pub struct Alphabet {
    /// The form in which boards are read. Until `suit` changes it, it is that of the rules' first
    /// drawn grid. If they draw none, an `edge` line asks for walls.
    pub form: PictureForm,
    /// The form of the rules' first grid that is not a `grid walls`.
    form_of_rows: Option<PictureForm>,
    pub lattice: Lattice,
    /// Whether a `tile other` takes every symbol.
    pub has_other: bool,
    /// The sizes of the rules' own grids of characters or words.
    pub own_sizes: Vec<GridSize>,
    named: NamedSymbols,
    /// Whether each ASCII character is named. A large file asks this of every byte.
    is_named_ascii: [bool; 128],
    /// The symbols of the tiles that hold a piece.
    holders: NamedSymbols,
    edge_marks: NamedSymbols,
}

#[derive(Clone, Copy)]
pub struct GridSize {
    pub rows: usize,
    pub cols: usize,
}

/// What some of the `tile` or `edge` lines outside any level name.
#[derive(Default)]
struct NamedSymbols {
    ranges: Vec<RangeInclusive<u32>>,
    has_other: bool,
}

impl NamedSymbols {
    /// Gathers the symbols of the lines whose properties are wanted.
    fn of(program: &Program, is_wanted: impl Fn(&[Prop]) -> bool) -> Self {
        let mut named = Self::default();
        for shared in program.shared_decls() {
            let DeclKind::Tile { symbols, props } = &shared.decl.kind else { continue };
            if !is_wanted(props) {
                continue;
            }
            named.add(symbols);
        }
        named
    }

    fn of_edges(program: &Program) -> Self {
        let mut named = Self::default();
        for shared in program.shared_decls() {
            if let DeclKind::Edge { marks, .. } = &shared.decl.kind {
                named.add(marks);
            }
        }
        named
    }

    fn add(&mut self, symbols: &[TileSymbols]) {
        for written in symbols {
            match numbers_of(written) {
                Some(range) => self.ranges.push(range),
                None => self.has_other = true,
            }
        }
    }

    fn contains(&self, number: u32) -> bool {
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

/// Whether a line is surely part of a picture of walls. A rule under a title is not.
fn belongs_to_walls(line: &str) -> bool {
    is_line_of_walls(line, |_| false) && !line.trim().chars().all(|char| char == '-')
}

impl GridSize {
    /// The size of a drawn grid, which is taken to be as wide as its first row.
    pub fn of(drawn: &str, form: PictureForm) -> Self {
        let mut rows = drawn.lines().map(str::trim).filter(|row| !row.is_empty());
        match rows.next() {
            Some(first) => Self { rows: 1 + rows.count(), cols: cut(first, form).count() },
            None => Self { rows: 0, cols: 0 },
        }
    }
}

impl Alphabet {
    pub fn new(sources: &Sources, program: &Program) -> Self {
        let named = NamedSymbols::of(program, |_| true);
        let is_holds = |prop: &Prop| matches!(prop.kind, PropKind::Holds { .. });
        let has_rows = |picture: &Picture| picture.form != PictureForm::Walls;
        let size = |picture: Picture| GridSize::of(sources.text(picture.body), picture.form);
        let edge_marks = NamedSymbols::of_edges(program);
        let usual_form =
            if edge_marks.ranges.is_empty() { PictureForm::Characters } else { PictureForm::Walls };
        Self {
            form: program.pictures().next().map_or(usual_form, |first| first.form),
            form_of_rows: program.pictures().find(has_rows).map(|first| first.form),
            lattice: program.lattice(),
            has_other: named.has_other,
            own_sizes: program.pictures().filter(has_rows).map(size).collect(),
            is_named_ascii: std::array::from_fn(|code| named.contains(code as u32)),
            named,
            holders: NamedSymbols::of(program, |props| props.iter().any(is_holds)),
            edge_marks,
        }
    }

    /// Rules that draw some grids with walls and some without take a text of either kind.
    pub fn suit(&mut self, text: &str) {
        if self.form == PictureForm::Walls
            && let Some(form) = self.form_of_rows
            && !text.lines().any(belongs_to_walls)
        {
            self.form = form;
        }
    }

    /// Whether these cells could be a whole board: they have a piece, if the rules draw theirs.
    pub fn could_fill_board<'c>(&self, mut cells: impl Iterator<Item = &'c str>) -> bool {
        let holders = &self.holders;
        if holders.ranges.is_empty() && !holders.has_other {
            return true;
        }
        cells.any(|cell| {
            let is_other = holders.has_other && !self.names_symbol(cell);
            holders.contains(Symbol::new(cell).number()) || is_other
        })
    }

    /// Whether a board is one floor of square cells, with a character for each.
    pub fn is_flat(&self) -> bool {
        self.form == PictureForm::Characters && !self.lattice.is_hex() && !self.lattice.has_floors
    }

    /// Whether a `tile` line spells this character out. `tile other` does not count.
    pub fn names_char(&self, char: char) -> bool {
        match self.is_named_ascii.get(char as usize) {
            Some(&is_named) => is_named,
            None => self.named.contains(char as u32),
        }
    }

    /// Whether a line belongs to a picture of walls, and not to the prose around it.
    pub fn is_line_of_walls(&self, line: &str) -> bool {
        is_line_of_walls(line, |char| self.is_edge_mark(char))
    }

    pub fn is_edge_mark(&self, char: char) -> bool {
        self.edge_marks.contains(char as u32)
    }

    /// Whether a blank may stand in a row: as a tile, or between hexagons.
    pub fn allows_blanks(&self) -> bool {
        self.names_char(' ') || self.lattice.is_hex()
    }

    /// Whether some tile takes this cell.
    pub fn accepts(&self, cell: &str) -> bool {
        self.has_other || self.names_symbol(cell)
    }

    /// Whether a `tile` line spells this symbol out, be it a character or a word.
    pub fn names_symbol(&self, cell: &str) -> bool {
        if let [byte] = cell.as_bytes() {
            return self.names_char(char::from(*byte));
        }
        self.named.contains(Symbol::new(cell).number())
    }

    /// The first visible cell of a row that no tile takes.
    pub fn first_unknown<'t>(&self, row: &'t str, form: PictureForm) -> Option<&'t str> {
        cut(row.trim(), form).find(|cell| *cell != " " && !self.accepts(cell))
    }
}
