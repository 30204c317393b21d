//! The cells where a mode meets the goal. Unlike a move, a goal may name cells.

use std::sync::Arc;

use super::blocks::Plane;
use super::partition::Partitioner;
use super::relative::{Dependence, dependence};
use crate::language::eval::unary;
use crate::language::model::{
    Binary, Expr, ExprKind, Field, Goal, Node, Part, Rules, Scalar, State, Unary, Value,
};

pub fn plane(partitioner: &mut Partitioner, mode: &State) -> Option<Arc<Plane>> {
    let level = partitioner.machine.level;
    match &level.goal {
        Goal::Condition(condition) => holding(partitioner, mode, &level.rules.expanded(condition)),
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
    let reads_only =
        |line| is_read_only_as(&partitioner.machine.level.rules, Node::Expr(condition), line);
    if let Some(line) = [Unary::Row, Unary::Col, Unary::Floor]
        .into_iter()
        .find(|&line| reads_only(line))
    {
        return by_lines(partitioner, mode, condition, line);
    }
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

fn is_player(cell: &Expr) -> bool {
    matches!(&cell.kind, ExprKind::Field(Field::Cell, piece) if matches!(piece.kind, ExprKind::Piece(_)))
}

/// Whether all that a node asks of the piece is its row, say.
fn is_read_only_as(rules: &Rules, node: Node, line: Unary) -> bool {
    if matches!(node, Node::Expr(Expr { kind: ExprKind::Unary(op, cell), .. }) if *op == line && is_player(cell))
    {
        return true;
    }
    let mut is_so = !node.reads(Part::Pieces);
    let mut check = |part| is_so = is_so && is_read_only_as(rules, part, line);
    node.children(&mut check);
    if let Some(callee) = node.effects().calls {
        rules.visit_callee(callee, &mut check);
    }
    is_so
}

/// For a condition that is the same all along each row, column or floor.
fn by_lines(
    partitioner: &mut Partitioner,
    mode: &State,
    condition: &Expr,
    line: Unary,
) -> Option<Plane> {
    let level = partitioner.machine.level;
    let mut state = mode.clone();
    let mut plane = partitioner.blocks.empty();
    let mut known = Vec::new();
    for cell in level.board.topology.cells() {
        let number = unary(level.board.lattice(), line, Scalar::Cell(cell)).ok()?.int() as usize;
        known.resize(known.len().max(number + 1), None);
        if known[number].is_none() {
            state.move_to(0, cell);
            known[number] = Some(partitioner.machine.constant(condition, &state, &[]).ok()?);
        }
        if known[number] == Some(Value::Scalar(Scalar::Bool(true))) {
            let (block, bit) = partitioner.blocks.locate(cell);
            plane[block] |= bit;
        }
    }
    Some(plane)
}

/// A cell or a set of cells that does not depend on where the piece is.
fn listed(partitioner: &mut Partitioner, mode: &State, cells: &Expr) -> Option<Plane> {
    let level = partitioner.machine.level;
    if level
        .rules
        .find(Node::Expr(cells), &|node| node.reads(Part::Pieces))
        .is_some()
    {
        return None;
    }
    let cells = partitioner.machine.constant(cells, mode, &[]).ok()?;
    let mut plane = partitioner.blocks.empty();
    for cell in cells
        .members()
        .map(Scalar::cell)
        .filter(|&cell| level.board.contains(cell))
    {
        let (block, bit) = partitioner.blocks.locate(cell);
        plane[block] |= bit;
    }
    Some(plane)
}

fn combine(mut a: Plane, b: &[u64], op: fn(u64, u64) -> u64) -> Plane {
    for (a, &b) in a.iter_mut().zip(b) {
        *a = op(*a, b);
    }
    a
}
