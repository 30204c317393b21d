//! Finds the pieces that a `start grid` holds.

use super::builder::LevelBuilder;
use super::holdings::{DrawnCell, HeldPiece, MAX_PIECE_CELLS};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::Properties;
use crate::language::model::Drawing;

impl<'a> LevelBuilder<'a> {
    /// Adds what the level's `start grid` holds to `held`, which stays in reading order. `drawing`
    /// is `None` if there is no such grid, or it could not be read.
    pub fn add_start_grid(&mut self, drawing: Option<&Drawing>, held: &mut Vec<HeldPiece<'a>>) {
        let Some(line) = self.blueprint.start_grid else { return };
        let Some(drawing) = drawing.filter(|drawing| self.start_grid_fits(drawing, line.keyword))
        else {
            self.findings.failed = true;
            self.may_lack_starts = true;
            return;
        };
        let holds = self.holds_by_symbol(drawing);
        for (index, cell) in self.level.board.cells() {
            if held.len() > MAX_PIECE_CELLS {
                break;
            }
            let symbol = drawing.symbol_at(index);
            let drawn = DrawnCell { cell, symbol, is_in_start_grid: true };
            let props = holds[drawing.map.get(index)].iter();
            held.extend(props.filter_map(|prop| HeldPiece::new(prop, drawn)));
        }
        // The sort is stable, so on one cell the `grid` and `at` come first.
        held.sort_by_key(|piece| piece.drawn.cell);
    }

    fn start_grid_fits(&mut self, drawing: &Drawing, keyword: Span) -> bool {
        let Some(message) = self.misfit(drawing) else { return true };
        let help = "draw the whole board, with the pieces where they start";
        self.report(Diagnostic::error(Code::BadGrid, keyword, message).help(help));
        false
    }

    /// The `holds` of each of a drawing's symbols. It reports those that have no tile.
    fn holds_by_symbol(&mut self, drawing: &Drawing) -> Vec<Properties<'a>> {
        let mut holds = Vec::new();
        for &symbol in &drawing.symbols {
            let mut props = if symbol.is_gap_in(self.blueprint.lattice()) {
                Properties::new()
            } else {
                self.props_of(symbol, drawing, self.start_text)
            };
            props.retain(|prop| prop.is_holds());
            holds.push(props);
        }
        holds
    }

    /// Where a cell of either grid is drawn.
    pub fn span_of_drawn(&self, drawn: DrawnCell) -> Span {
        match self.sources.zip(self.start_text) {
            Some((sources, text)) if drawn.is_in_start_grid => {
                self.span_in(sources, text, drawn.cell)
            }
            _ => self.span_of(drawn.cell),
        }
    }
}
