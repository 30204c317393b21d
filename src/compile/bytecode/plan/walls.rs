//! Finds whether any local can hold the cells that are off the board, which no list can.

use crate::compile::normal::{Domain, Expr, ExprKind, Node, NormalForm};
use crate::language::model::TileSet;

/// Whether `wall` stands anywhere but after an `in`, from where it may get into a local.
pub fn has_walls_as_value(form: &NormalForm) -> bool {
    let is_walls = |expr: &Expr| matches!(expr.kind, ExprKind::Tiles(TileSet::Walls));
    // This counts every `wall`, less those that are used up where they stand.
    let mut values: isize = 0;
    form.walk(&mut |node| match node {
        Node::Expr(expr) if is_walls(expr) => values += 1,
        Node::Expr(expr) if matches!(&expr.kind, ExprKind::In { set, .. } if is_walls(set)) => {
            values -= 1;
        }
        Node::Domain(Domain::Values(set)) if is_walls(set) => values -= 1,
        _ => {}
    });
    values > 0
}
