//! Where the goal is, as far as that can be shown on a board.

use super::machine::Machine;
use super::world::World;
use crate::model::{Binary, Cell, Expr, ExprKind, Field, Goal, Quantifier, Scalar};

impl World<'_> {
    /// The cells where the goal wants the player, if it names any.
    pub fn goal_cells(&self) -> Vec<Cell> {
        self.landmarks(&|piece| matches!(piece, ExprKind::Piece(0)))
    }

    /// The cells where the goal wants any piece.
    pub fn target_cells(&self) -> Vec<Cell> {
        self.landmarks(&|_| true)
    }

    fn landmarks(&self, is_wanted: &dyn Fn(&ExprKind) -> bool) -> Vec<Cell> {
        let mut named = Vec::new();
        match &self.level.goal {
            Goal::Arrive(cells) => named.push(cells),
            Goal::Condition(condition) => self.collect_named(condition, is_wanted, &mut named),
            Goal::Picture(_) => {}
        }
        let (mut machine, start) = (Machine::new(self), self.start());
        let fixed = named.into_iter().filter(|cells| self.level.rules.is_fixed_by_drawing(cells));
        let values = fixed.filter_map(|cells| machine.constant(cells, &start, &[]).ok());
        let cells = values.flat_map(|value| value.members().collect::<Vec<_>>());
        cells.map(Scalar::cell).filter(|&cell| self.level.board.contains(cell)).collect()
    }

    fn collect_named<'e>(
        &'e self,
        condition: &'e Expr,
        is_wanted: &dyn Fn(&ExprKind) -> bool,
        named: &mut Vec<&'e Expr>,
    ) {
        let is_piece = |cell: &Expr| matches!(&cell.kind, ExprKind::Field(Field::Cell, piece) if is_wanted(&piece.kind));
        match &condition.kind {
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                [a, b].into_iter().for_each(|part| self.collect_named(part, is_wanted, named))
            }
            ExprKind::Call { def, .. } => {
                self.collect_named(&self.level.rules.defs[*def].body, is_wanted, named)
            }
            ExprKind::Quantify { quantifier: Quantifier::All | Quantifier::Any, body, .. } => {
                self.collect_named(body, is_wanted, named)
            }
            ExprKind::In { member: piece, set: cells }
            | ExprKind::Binary(Binary::Equal, piece, cells)
            | ExprKind::Binary(Binary::Equal, cells, piece)
                if is_piece(piece) =>
            {
                named.push(cells)
            }
            _ => {}
        }
    }
}
