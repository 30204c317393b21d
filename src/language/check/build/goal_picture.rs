//! Reads what a `goal grid` demands.

use foldhash::HashSet;

use super::builder::LevelBuilder;
use crate::base::diagnostic::{Code, Diagnostic, Sources};
use crate::language::check::blueprint::{PictureLine, Property};
use crate::language::check::grid::{self, GridText, ReadGrid};
use crate::language::model::{Drawing, GoalPicture, Symbol, Topology};

impl LevelBuilder<'_> {
    /// Gives `None` if the picture has an error.
    pub fn goal_picture(&mut self, line: PictureLine) -> Option<GoalPicture> {
        // A variant of a level has no text, and takes what was read for the level itself.
        let Some(sources) = self.sources else { return self.blueprint.pictured.get().cloned() };
        let grid = grid::read(sources, line, self.blueprint, self.findings)?;
        if let Some(message) = self.misfit(&grid.drawing) {
            let error = Diagnostic::error(Code::BadGrid, line.keyword, message);
            self.report(error.help("draw the whole board as it should end"));
            return None;
        }
        let wanted = self.demands(&grid);
        if self.pieces_are_placed {
            self.lint_missing_piece(&wanted, sources, &grid.text);
        }
        Some(self.blueprint.pictured.get_or_init(|| wanted).clone())
    }

    /// A symbol that holds something asks for that piece. Any other asks for its tile, if tiles can
    /// change.
    fn demands(&mut self, grid: &ReadGrid) -> GoalPicture {
        let mut holders = HashSet::default();
        for &symbol in &grid.drawing.symbols {
            if self.demands_nothing(symbol) {
                continue;
            }
            let props = self.props_of(symbol, &grid.drawing, Some(&grid.text));
            if props.into_iter().any(Property::is_holds) {
                holders.insert(symbol);
            }
        }
        let mut wanted = GoalPicture::default();
        for (index, cell) in self.level.board.cells() {
            let symbol = self.pictured(&grid.drawing, index);
            if holders.contains(&symbol) {
                wanted.pieces.push((cell, symbol));
            } else if self.blueprint.rules.assigns_symbols && !self.demands_nothing(symbol) {
                wanted.tiles.push((cell, symbol));
            }
        }
        wanted
    }

    /// Whether a symbol is the `?` that stands for any tile, or a gap between hexagons.
    fn demands_nothing(&self, symbol: Symbol) -> bool {
        let rules = &self.blueprint.rules;
        (rules.assigns_symbols && symbol == Symbol::from('?'))
            || (rules.lattice.is_hex() && symbol == Symbol::BLANK)
    }

    /// Warns of the first piece in the picture that the board does not have.
    fn lint_missing_piece(&mut self, wanted: &GoalPicture, sources: &Sources, text: &GridText) {
        let names: HashSet<Symbol> = self.level.bodies.iter().map(|body| body.name).collect();
        let missing = wanted.pieces.iter().find(|(_, symbol)| !names.contains(symbol));
        let Some(&(cell, symbol)) = missing else { return };
        let span = self.span_in(sources, text, cell);
        let message = format!("no piece is drawn with `{symbol}`, so the goal cannot be reached");
        let help = "use the symbols that the grid draws its pieces with";
        self.report(Diagnostic::warning(Code::UnreachableGoal, span, message).help(help));
    }

    /// What a picture has at one of the board's indexes. It may lack blank columns on the right.
    fn pictured(&self, drawing: &Drawing, index: usize) -> Symbol {
        let cols = self.level.board.topology.cols;
        let row = index / cols;
        let col = index % cols;
        if col < drawing.cols { drawing.symbol_at(row * drawing.cols + col) } else { Symbol::BLANK }
    }

    /// Says how a picture differs in shape from the board, if it does.
    fn misfit(&self, drawing: &Drawing) -> Option<String> {
        let board = &self.level.board;
        let own = board.topology;
        let &Drawing { floors, rows, cols, .. } = drawing;

        // Blanks at the end of a row are not read, so where they are cells it may seem narrower.
        let may_be_narrower = self.blueprint.palette.names(Symbol::BLANK);
        let width_fits = cols == own.cols || (cols < own.cols && may_be_narrower);
        if floors != own.floors || rows != own.rows || !width_fits {
            let size = Topology { floors, rows, cols, ..own }.size_in_words();
            let own_size = own.size_in_words();
            return Some(format!("this picture is {size}, but the board is {own_size}"));
        }
        if !board.lattice().is_hex() {
            return None;
        }
        let differs = |&index: &usize| {
            board.tile_at(index).is_gap != (self.pictured(drawing, index) == Symbol::BLANK)
        };
        let cell = own.cell((0..own.area()).find(differs)?);
        Some(format!("only one of this picture and the board has a cell at {cell}"))
    }
}
