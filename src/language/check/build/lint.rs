//! Warnings about a board that is legal, but surely a slip.

use super::at_lines::AtProperties;
use super::builder::LevelBuilder;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::blueprint::{Property, PropertyKind, SignExit};
use crate::language::model::{Cell, Part, Symbol};
use crate::language::syntax::ast::PictureForm;

impl LevelBuilder<'_> {
    /// Warns of each turn in an `at` line that leads nowhere.
    pub fn lint_signs(&mut self, of_at: &AtProperties) {
        // That is no slip if tiles rotate or change.
        let mut tiles_change = false;
        self.blueprint.rules.walk(&mut |node| {
            tiles_change |= node.writes(Part::Angles) || node.writes(Part::Tiles);
        });
        if tiles_change {
            return;
        }
        for (&index, props) in of_at {
            let innermost = props.iter().rev().find_map(|prop| match &prop.kind {
                PropertyKind::Turns { exits, .. } => Some(exits),
                _ => None,
            });
            let Some(exits) = innermost else { continue };
            let cell = self.level.board.topology.cell(index);
            for &exit in exits {
                if !self.findings.wants_warnings() {
                    return;
                }
                self.lint_exit(cell, exit);
            }
        }
    }

    fn lint_exit(&mut self, cell: Cell, exit: SignExit) {
        let SignExit { side, span } = exit;
        let topology = self.level.board.topology;
        let back = topology.lattice.opposite(side);
        let place = match self.level.board.tile(topology.neighbour(cell, side)) {
            None => "off the board",
            Some(tile) if tile.wall || tile.thin_walls.has(back) => "into a wall",
            Some(_) => return,
        };
        let help = "a turn counts from the heading on arrival, so `S: L` leaves going E; \
                    mend the turn or remove it";
        let warning =
            Diagnostic::warning(Code::BlindSign, span, format!("this sign points {place}"));
        self.report(warning.label(format!("leaves {cell} going {side}")).help(help));
    }

    /// Warns of blanks at the end of a row, if a column of them would have been open to a piece.
    pub fn lint_trailing_blanks(&mut self) {
        let Some(text) = self.text else { return };
        let Some(span) = text.trailing_blanks else { return };
        let blank_is_wall = self
            .blueprint
            .palette
            .properties(Symbol::BLANK)
            .any(Property::is_wall);
        if text.form != PictureForm::Characters || blank_is_wall {
            return;
        }
        let board = &self.level.board;
        let mut last_column =
            (1..=board.topology.rows).map(|row| board.tile_at(row * board.topology.cols - 1));
        if last_column.any(|tile| !tile.wall && tile.symbol != Symbol::BLANK) {
            let message = "blanks at the end of a row do not make the board wider";
            let help = "remove them; to add a column, draw one of its cells with a visible symbol";
            self.report(Diagnostic::warning(Code::TrailingBlanks, span, message).help(help));
        }
    }
}
