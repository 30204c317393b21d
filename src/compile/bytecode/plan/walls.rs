//! Finds whether any local can hold the cells that are off the board, which no list can.

use crate::compile::normal::{Domain, Expr, ExprKind, Node, NormalForm};
use crate::language::model::TileSet;

/// Whether `wall` stands anywhere but after an `in`, from where it may get into a local.
pub fn has_walls_as_value(form: &NormalForm) -> bool {
    // This counts every `wall`, less those that are used up where they stand.
    let mut values = 0;
    form.walk(&mut |node| match node {
        Node::Expr(expr) => match &expr.kind {
            ExprKind::Tiles(TileSet::Walls) => values += 1,
            ExprKind::In { set, .. } => values -= count_walls(set),
            _ => {}
        },
        Node::Domain(Domain::Values(set)) => values -= count_walls(set),
        _ => {}
    });
    values > 0
}

/// How often `wall` is among the sets that are added and subtracted to make this one.
fn count_walls(set: &Expr) -> isize {
    match &set.kind {
        ExprKind::Tiles(TileSet::Walls) => 1,
        ExprKind::Union(a, b) | ExprKind::Difference(a, b) => count_walls(a) + count_walls(b),
        _ => 0,
    }
}
