//! Warnings about a board that is legal, but surely a slip.

use super::at_lines::SingledOut;
use super::builder::LevelBuilder;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::palette::PropertyKind;
use crate::language::model::{Part, Symbol};
use crate::language::syntax::ast::PictureForm;

impl LevelBuilder<'_> {
    /// A sign that leads nowhere is no slip if tiles rotate or change.
    pub fn lint_signs(&mut self, singled_out: &SingledOut) {
        let topology = self.level.board.topology;
        let mut rotates = false;
        self.blueprint
            .rules
            .walk(&mut |node| rotates |= node.writes(Part::Angles) || node.writes(Part::Tiles));
        for (&index, props) in singled_out.iter().filter(|_| !rotates) {
            let cell = topology.cell(index);
            let last_list = props.iter().rev().find_map(|prop| {
                if let PropertyKind::Turns(_, exits) = &prop.kind { Some(exits) } else { None }
            });
            for &(side, span) in last_list.into_iter().flatten() {
                let place = match self.level.board.tile(topology.neighbour(cell, side)) {
                    _ if !self.findings.wants_warnings() => return,
                    None => "off the board",
                    Some(tile)
                        if tile.wall || tile.thin_walls.has(topology.lattice.opposite(side)) =>
                    {
                        "into a wall"
                    }
                    Some(_) => continue,
                };
                let help = "a turn counts from the heading on arrival, so `S: L` leaves going E; \
                            mend the turn or remove it";
                self.report(
                    Diagnostic::warning(Code::BlindSign, span, format!("this sign points {place}"))
                        .label(format!("leaves {cell} going {side}"))
                        .help(help),
                );
            }
        }
    }

    pub fn lint_trailing_blanks(&mut self) {
        let Some(span) = self
            .text
            .filter(|text| text.form == PictureForm::Characters)
            .and_then(|text| text.trailing_blanks)
        else {
            return;
        };
        let board = &self.level.board;
        let blank_is_wall = self
            .blueprint
            .palette
            .properties(Symbol::BLANK.number())
            .into_iter()
            .flatten()
            .any(|prop| matches!(prop.kind, PropertyKind::Wall));
        let mut last_column =
            (1..=board.topology.rows).map(|row| board.tile_at(row * board.topology.cols - 1));
        if !blank_is_wall && last_column.any(|tile| !tile.wall && tile.symbol != Symbol::BLANK) {
            self.report(
                Diagnostic::warning(
                    Code::TrailingBlanks,
                    span,
                    "blanks at the end of a row do not make the board wider",
                )
                .help("remove them; to add a column, draw one of its cells with a visible symbol"),
            );
        }
    }
}
