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

impl World<'_> {
    /// The cells where the goal wants the player, if it names any.
    pub fn goal_cells(&self) -> Vec<Cell> {
        let players = self
            .landmarks()
            .into_iter()
            .filter(|mark| mark.wanted == Owner::Single(0));
        players.map(|mark| mark.cell).collect()
    }

    pub fn landmarks(&self) -> Vec<Landmark> {
        let mut named = Vec::new();
        match &self.level.goal {
            Goal::Arrive(cells) => named.push((Owner::Single(0), cells)),
            Goal::Condition(condition) => self.collect_named(condition, None, &mut named),
            Goal::Picture(_) => {}
        }
        named.retain(|(_, cells)| self.level.rules.is_fixed_by_drawing(cells));
        let mut machine = Machine::new(self);
        let start = self.start();
        let mut marks = Vec::new();
        for (wanted, cells) in named {
            let Ok(cells) = machine.constant(cells, &start, &[]) else { continue };
            marks.extend(cells.members().map(|cell| Landmark { cell: cell.cell(), wanted }));
        }
        marks.retain(|mark| self.level.board.contains(mark.cell));
        marks
    }

    /// `group` is the one that the innermost quantifier goes through.
    fn collect_named<'e>(
        &'e self,
        condition: &'e Expr,
        group: Option<Owner>,
        named: &mut Vec<(Owner, &'e Expr)>,
    ) {
        let standing = |cell: &Expr| match &cell.kind {
            ExprKind::Field(Field::Cell, piece) => match piece.kind {
                ExprKind::Piece(single) => Some(Owner::Single(single)),
                _ => group,
            },
            _ => None,
        };
        match &condition.kind {
            ExprKind::And(a, b) | ExprKind::Or(a, b) => [a, b]
                .into_iter()
                .for_each(|part| self.collect_named(part, group, named)),
            ExprKind::Call { def, .. } => {
                self.collect_named(&self.level.rules.defs[*def].body, group, named);
            }
            ExprKind::Quantify { quantifier: Quantifier::All | Quantifier::Any, domain, body } => {
                let own = if let Domain::Members(own) = **domain { Some(own) } else { None };
                self.collect_named(body, own.map(Owner::Group).or(group), named);
            }
            ExprKind::In { member, set } => named.extend(standing(member).zip(Some(&**set))),
            ExprKind::Binary(Binary::Equal, a, b) => {
                named.extend(standing(a).zip(Some(&**b)).or(standing(b).zip(Some(&**a))));
            }
            _ => {}
        }
    }
}
