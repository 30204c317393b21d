//! Writes a `goal pattern` as a condition.

use super::normaliser::Normaliser;
use crate::compile::normal::tree::{Expr, ExprKind};
use crate::language::model::{Cell, GoalPattern, GoalPicture, Scalar, Set, Type};

impl Normaliser<'_> {
    /// Whether the pattern is met with its anchor on some cell.
    pub(super) fn pattern(&mut self, pattern: &GoalPattern) -> Expr {
        let GoalPattern { picture, anchors } = pattern;
        let anchors = self.constant_set(anchors.clone(), Type::Cell);
        let Some(&(_, name)) = picture.pieces.first() else {
            return self.any_cell(anchors, |this, anchor| this.demands(picture, &anchor));
        };
        // The anchor lies under a piece, and there are far fewer of those than cells.
        let candidates = self.cells(ExprKind::CoveredByName(name));
        self.any_cell(candidates, |this, anchor| {
            let has_room = this.is_in(anchor.clone(), anchors);
            let is_met = this.demands(picture, &anchor);
            this.and(has_room, is_met)
        })
    }

    /// All that a picture demands, but for the piece on its anchor.
    fn demands(&mut self, picture: &GoalPicture, anchor: &Expr) -> Expr {
        let mut demands = Vec::new();
        for &(offset, name) in picture.pieces.iter().skip(1) {
            let cell = self.offset_from(anchor, offset);
            let covered = self.cells(ExprKind::CoveredByName(name));
            demands.push(self.is_in(cell, covered));
        }
        let holding = self.level.board.tiles.iter().filter(|tile| tile.holds);
        let holding: Set = holding.map(|tile| Scalar::Symbol(tile.symbol)).collect();
        for &(offset, symbol) in &picture.tiles {
            let cell = self.offset_from(anchor, offset);
            let present = self.node(ExprKind::SymbolAt(cell), Type::Symbol);
            let allowed = holding.iter().chain([Scalar::Symbol(symbol)]).collect();
            let allowed = self.constant_set(allowed, Type::Symbol);
            demands.push(self.is_in(present, allowed));
        }
        self.all_of(&demands)
    }

    fn offset_from(&mut self, anchor: &Expr, offset: Cell) -> Expr {
        let offset = self.constant(Scalar::Cell(offset), Type::Cell);
        self.shifted(anchor.clone(), offset)
    }
}
