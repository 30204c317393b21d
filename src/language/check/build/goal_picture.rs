//! Reads what a `goal grid` demands.

use foldhash::HashSet;

use super::builder::LevelBuilder;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::model::{Cell, Drawing, GoalPicture, Symbol, Topology};
use crate::language::syntax::ast::Picture;

impl LevelBuilder<'_> {
    /// `head` is the declaration's keyword.
    pub fn goal_picture(
        &mut self,
        (picture, head): (Picture, Span),
        pieces_are_placed: bool,
    ) -> Option<GoalPicture> {
        let Some(sources) = self.sources else { return self.blueprint.pictured.get().cloned() };
        let (drawing, text) =
            self.blueprint.read_picture(sources, (picture, head), self.findings)?;
        if let Some(message) = self.misfit(&drawing) {
            let error = Diagnostic::error(Code::BadGrid, head, message);
            self.report(error.help("draw the whole board as it should end"));
            return None;
        }
        let rules = &self.blueprint.rules;
        let anything = Symbol::from('?');
        let is_idle = |symbol| {
            rules.assigns_symbols && symbol == anything
                || rules.lattice.is_hex() && symbol == Symbol::BLANK
        };
        let holds = |&symbol: &Symbol| {
            !is_idle(symbol)
                && self
                    .props_of(symbol, &drawing, Some(&text))
                    .iter()
                    .any(|prop| prop.is_holds())
        };
        let holders: HashSet<Symbol> = drawing.symbols.iter().copied().filter(holds).collect();
        let mut wanted = GoalPicture::default();
        for (index, cell) in self.level.board.cells() {
            match self.pictured(&drawing, index) {
                symbol if holders.contains(&symbol) => wanted.pieces.push((cell, symbol)),
                symbol if rules.assigns_symbols && !is_idle(symbol) => {
                    wanted.tiles.push((cell, symbol));
                }
                _ => {}
            }
        }
        let names: HashSet<Symbol> = self.level.bodies.iter().map(|body| body.name).collect();
        let is_lacking =
            |(_, symbol): &&(Cell, Symbol)| pieces_are_placed && !names.contains(symbol);
        if let Some(&(cell, symbol)) = wanted.pieces.iter().find(is_lacking) {
            let message =
                format!("no piece is drawn with `{symbol}`, so the goal cannot be reached");
            self.report(
                Diagnostic::warning(
                    Code::UnreachableGoal,
                    self.span_in(sources, &text, cell),
                    message,
                )
                .help("use the symbols that the grid draws its pieces with"),
            );
        }
        Some(self.blueprint.pictured.get_or_init(|| wanted).clone())
    }

    /// What a picture has at one of the board's indexes. It may lack blank columns on the right.
    fn pictured(&self, drawing: &Drawing, index: usize) -> Symbol {
        let cols = self.level.board.topology.cols;
        match (index / cols, index % cols) {
            (line, col) if col < drawing.cols => drawing.symbol_at(line * drawing.cols + col),
            _ => Symbol::BLANK,
        }
    }

    /// How a picture differs in shape from the board.
    fn misfit(&self, drawing: &Drawing) -> Option<String> {
        let board = &self.level.board;
        let &Drawing { floors, rows, cols, .. } = drawing;
        let own = board.topology;
        let may_be_narrow = self.blueprint.palette.names(Symbol::BLANK);
        if (floors, rows) != (own.floors, own.rows)
            || cols > own.cols
            || cols < own.cols && !may_be_narrow
        {
            let size = Topology { floors, rows, cols, ..own }.size_in_words();
            return Some(format!(
                "this picture is {size}, but the board is {}",
                own.size_in_words()
            ));
        }
        let differs = |&index: &usize| {
            board.tile_at(index).is_gap != (self.pictured(drawing, index) == Symbol::BLANK)
        };
        let odd = (0..own.area())
            .take_while(|_| board.lattice().is_hex())
            .find(differs)?;
        Some(format!("only one of this picture and the board has a cell at {}", own.cell(odd)))
    }
}
