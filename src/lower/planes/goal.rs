//! The cells where a mode meets the goal. Unlike a move, a goal may name cells.

use std::rc::Rc;

use super::relative::{Dependence, dependence};
use super::tracer::Tracer;
use crate::graph::planes::Plane;
use crate::model::{Binary, Expr, ExprKind, Field, Goal, Node, Scalar, State, Type, Unary, Value};

pub fn plane(tracer: &mut Tracer, mode: &State) -> Option<Rc<Plane>> {
    let level = tracer.machine.level;
    match &level.goal {
        Goal::Condition(condition) => holding(tracer, mode, condition),
        Goal::Arrive(cells) => listed(tracer, mode, cells),
        Goal::Picture(_) => None,
    }
    .map(Rc::new)
}

fn holding(tracer: &mut Tracer, mode: &State, condition: &Expr) -> Option<Plane> {
    if dependence(tracer.machine.world, condition) == Some(Dependence::Free) {
        let parts = tracer.partition(mode, tracer.open.clone(), |machine, state| {
            Some(
                (machine.constant(condition, state, &[]).ok()?
                    == Value::Scalar(Scalar::Bool(true)))
                .then_some(()),
            )
        })?;
        return Some(
            parts
                .iter()
                .fold(tracer.blocks.empty(), |all, (cells, ())| combine(all, cells, |a, b| a | b)),
        );
    }
    let is_player = |cell: &Expr| match &cell.kind {
        ExprKind::Field(Field::Cell, piece) => matches!(piece.kind, ExprKind::Piece(_)),
        _ => false,
    };
    match &condition.kind {
        ExprKind::And(a, b) => {
            Some(combine(holding(tracer, mode, a)?, &holding(tracer, mode, b)?, |a, b| a & b))
        }
        ExprKind::Or(a, b) => {
            Some(combine(holding(tracer, mode, a)?, &holding(tracer, mode, b)?, |a, b| a | b))
        }
        ExprKind::Unary(Unary::Not, a) => {
            Some(combine(holding(tracer, mode, a)?, &tracer.open, |a, open| open & !a))
        }
        ExprKind::Binary(Binary::Equal, player, cells)
        | ExprKind::Binary(Binary::Equal, cells, player)
        | ExprKind::In { member: player, set: cells }
            if is_player(player) =>
        {
            listed(tracer, mode, cells)
        }
        _ => None,
    }
}

/// A cell or a set of cells that does not depend on where the piece is.
fn listed(tracer: &mut Tracer, mode: &State, cells: &Expr) -> Option<Plane> {
    let level = tracer.machine.level;
    let is_piece = |node: Node| {
        matches!(
            node,
            Node::Expr(Expr { ty: Type::Piece, .. } | Expr { kind: ExprKind::Covered(_), .. })
        )
    };
    if level.rules.find(Node::Expr(cells), &is_piece).is_some() {
        return None;
    }
    let cells = match tracer.machine.constant(cells, mode, &[]).ok()? {
        Value::Scalar(cell) => [cell].into_iter().collect(),
        Value::Set(cells) => cells,
    };
    let mut plane = tracer.blocks.empty();
    for cell in cells.iter().map(Scalar::cell).filter(|&cell| level.board.index(cell).is_some()) {
        let (block, bit) = tracer.blocks.locate(cell);
        plane[block] |= bit;
    }
    Some(plane)
}

fn combine(mut a: Plane, b: &[u64], op: fn(u64, u64) -> u64) -> Plane {
    a.iter_mut().zip(b).for_each(|(a, &b)| *a = op(*a, b));
    a
}
