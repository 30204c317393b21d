//! The cells where a mode meets the goal. Unlike a move, a goal may name cells.

use std::sync::Arc;

use super::partition::Partitioner;
use super::relative::{Dependence, dependence};
use crate::graph::planes::Plane;
use crate::model::{Binary, Expr, ExprKind, Field, Goal, Node, Part, Scalar, State, Unary, Value};

pub fn plane(partitioner: &mut Partitioner, mode: &State) -> Option<Arc<Plane>> {
    let level = partitioner.machine.level;
    match &level.goal {
        Goal::Condition(condition) => holding(partitioner, mode, condition),
        Goal::Arrive(cells) => listed(partitioner, mode, cells),
        Goal::Picture(_) => None,
    }
    .map(Arc::new)
}

fn holding(partitioner: &mut Partitioner, mode: &State, condition: &Expr) -> Option<Plane> {
    if dependence(partitioner.machine.world, condition) == Some(Dependence::Free) {
        let parts = partitioner.partition(mode, partitioner.open.clone(), |machine, state| {
            Some(
                (machine.constant(condition, state, &[]).ok()?
                    == Value::Scalar(Scalar::Bool(true)))
                .then_some(()),
            )
        })?;
        return Some(parts.iter().fold(partitioner.blocks.empty(), |all, (cells, ())| {
            combine(all, cells, |a, b| a | b)
        }));
    }
    let is_player = |cell: &Expr| match &cell.kind {
        ExprKind::Field(Field::Cell, piece) => matches!(piece.kind, ExprKind::Piece(_)),
        _ => false,
    };
    match &condition.kind {
        ExprKind::And(a, b) => Some(combine(
            holding(partitioner, mode, a)?,
            &holding(partitioner, mode, b)?,
            |a, b| a & b,
        )),
        ExprKind::Or(a, b) => Some(combine(
            holding(partitioner, mode, a)?,
            &holding(partitioner, mode, b)?,
            |a, b| a | b,
        )),
        ExprKind::Unary(Unary::Not, a) => {
            Some(combine(holding(partitioner, mode, a)?, &partitioner.open, |a, open| open & !a))
        }
        ExprKind::Binary(Binary::Equal, player, cells)
        | ExprKind::Binary(Binary::Equal, cells, player)
        | ExprKind::In { member: player, set: cells }
            if is_player(player) =>
        {
            listed(partitioner, mode, cells)
        }
        _ => None,
    }
}

/// A cell or a set of cells that does not depend on where the piece is.
fn listed(partitioner: &mut Partitioner, mode: &State, cells: &Expr) -> Option<Plane> {
    let level = partitioner.machine.level;
    if level.rules.find(Node::Expr(cells), &|node| node.reads(Part::Pieces)).is_some() {
        return None;
    }
    let cells = partitioner.machine.constant(cells, mode, &[]).ok()?;
    let mut plane = partitioner.blocks.empty();
    for cell in cells.members().map(Scalar::cell).filter(|&cell| level.board.contains(cell)) {
        let (block, bit) = partitioner.blocks.locate(cell);
        plane[block] |= bit;
    }
    Some(plane)
}

fn combine(mut a: Plane, b: &[u64], op: fn(u64, u64) -> u64) -> Plane {
    a.iter_mut().zip(b).for_each(|(a, &b)| *a = op(*a, b));
    a
}
