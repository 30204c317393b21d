//! Where the goal is, as far as that can be shown on a board.

use super::machine::Machine;
use super::world::World;
use crate::language::model::{
    Binary, Cell, Domain, Expr, ExprKind, Field, Goal, Owner, Quantifier,
};

/// A cell where the goal wants a piece.
#[derive(Clone, Copy)]
pub struct Landmark {
    pub cell: Cell,
    pub wanted: Owner,
}

/// A part of the goal that puts a piece on a cell, or on one of a set.
struct Requirement<'e> {
    wanted: Owner,
    cells: &'e Expr,
}

impl World<'_> {
    /// The cells where the goal wants the player, if it names any.
    pub fn goal_cells(&self) -> Vec<Cell> {
        let marks = self.landmarks().into_iter();
        let of_player = marks.filter(|mark| mark.wanted == Owner::Single(0));
        of_player.map(|mark| mark.cell).collect()
    }

    /// The cells that the goal names for any piece. This only reads how the goal is worded, so it
    /// may miss some.
    pub fn landmarks(&self) -> Vec<Landmark> {
        let mut demands = Vec::new();
        match &self.level.goal {
            Goal::Arrive(cells) => demands.push(Requirement { wanted: Owner::Single(0), cells }),
            Goal::Condition(condition) => self.collect_demands(condition, None, &mut demands),
            Goal::Picture(_) | Goal::Pattern(_) => {}
        }
        demands.retain(|demand| self.level.rules.is_fixed_by_drawing(demand.cells));
        let mut machine = Machine::new(self);
        let start = self.start();
        let mut marks = Vec::new();
        for Requirement { wanted, cells } in demands {
            let Ok(cells) = machine.constant(cells, &start, &[]) else { continue };
            marks.extend(cells.members().map(|cell| Landmark { cell: cell.cell(), wanted }));
        }
        marks.retain(|mark| self.level.board.contains(mark.cell));
        marks
    }

    /// `group` is the one that the innermost quantifier goes through.
    fn collect_demands<'e>(
        &'e self,
        condition: &'e Expr,
        group: Option<Owner>,
        demands: &mut Vec<Requirement<'e>>,
    ) {
        let demand = |place: &Expr, cells: &'e Expr| {
            let ExprKind::Field(Field::Cell, piece) = &place.kind else { return None };
            let wanted = match piece.kind {
                ExprKind::Piece(single) => Owner::Single(single),
                _ => group?,
            };
            Some(Requirement { wanted, cells })
        };
        match &condition.kind {
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                self.collect_demands(a, group, demands);
                self.collect_demands(b, group, demands);
            }
            ExprKind::Call { def, .. } => {
                self.collect_demands(&self.level.rules.defs[*def].body, group, demands);
            }
            ExprKind::Quantify { quantifier: Quantifier::All | Quantifier::Any, domains, body } => {
                let innermost = match domains[..] {
                    [Domain::Members(own)] => Some(Owner::Group(own)),
                    _ => group,
                };
                self.collect_demands(body, innermost, demands);
            }
            ExprKind::In { member, set } => demands.extend(demand(member, set)),
            ExprKind::Binary(Binary::Equal, a, b) => demands.extend(demand(a, b).or(demand(b, a))),
            _ => {}
        }
    }
}
