//! Reads what a `goal grid` or a `goal pattern` demands.

use foldhash::HashSet;

use super::builder::LevelBuilder;
use crate::base::diagnostic::{Code, Diagnostic, Sources};
use crate::language::check::blueprint::{GoalLine, PictureLine, Property};
use crate::language::check::grid::{self, ReadGrid};
use crate::language::model::{GoalPicture, Symbol};

impl LevelBuilder<'_> {
    /// Gives `None` if the picture has an error.
    pub fn goal_picture(&mut self, line: PictureLine) -> Option<GoalPicture> {
        // A variant of a level has no text, and takes what was read for the level itself.
        let Some(sources) = self.sources else { return self.blueprint.pictured.get().cloned() };
        let board = self.level.board.topology;
        let grid = grid::read_over(board, sources, line, self.blueprint, self.findings)?;
        if let Some(message) = self.misfit(&grid.drawing) {
            let error = Diagnostic::error(Code::BadGrid, line.keyword, message);
            self.report(error.help("draw the whole board as it should end"));
            return None;
        }
        let wanted = self.demands(&grid);
        self.lint_missing_piece(&wanted, sources, &grid);
        Some(self.blueprint.pictured.get_or_init(|| wanted).clone())
    }

    /// The symbols of a picture that hold something. It reports those that have no tile.
    fn holders(&mut self, grid: &ReadGrid) -> HashSet<Symbol> {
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
        holders
    }

    /// A symbol that holds something asks for that piece. Any other asks for its tile, if tiles can
    /// change.
    pub fn demands(&mut self, grid: &ReadGrid) -> GoalPicture {
        let holders = self.holders(grid);
        let mut wanted = GoalPicture::default();
        for (index, cell) in self.blueprint.topology_of(&grid.drawing).cells().enumerate() {
            let symbol = grid.drawing.symbol_at(index);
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
        let has_wildcard = rules.assigns_symbols || matches!(self.goal, Some(GoalLine::Pattern(_)));
        (has_wildcard && symbol == Symbol::from('?')) || symbol.is_gap_in(rules.lattice)
    }

    /// Warns of the first piece in the picture that the board does not have. The picture's cells
    /// must be those of its text.
    pub fn lint_missing_piece(&mut self, wanted: &GoalPicture, sources: &Sources, grid: &ReadGrid) {
        if !self.pieces_are_placed {
            return;
        }
        let names: HashSet<Symbol> = self.level.bodies.iter().map(|body| body.name).collect();
        let missing = wanted.pieces.iter().find(|(_, symbol)| !names.contains(symbol));
        let Some(&(cell, symbol)) = missing else { return };
        let floors_below = (cell.floor - self.level.board.topology.lowest_floor()) as usize;
        let row = floors_below * grid.drawing.rows + cell.row as usize - 1;
        let span = grid.text.span_of(sources, row, cell.col as usize - 1);
        let message = format!("no piece is drawn with `{symbol}`, so the goal cannot be reached");
        let help = "use the symbols that the grid draws its pieces with";
        self.report(Diagnostic::warning(Code::UnreachableGoal, span, message).help(help));
    }
}
