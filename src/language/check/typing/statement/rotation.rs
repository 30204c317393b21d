//! Reads `for c in cells { rotate c }` as `rotate cells`, so that how a rotation is worded does not
//! decide whether cells that turn together can share a slot.

use crate::language::model::{Domain, Expr, ExprKind, Rules, Stmt, StmtKind};

/// The one `rotate` that a loop with no filter comes to, if it does nothing else.
/// `local` is the number of the loop's name.
pub fn as_one_rotation(
    rules: &Rules,
    domain: &Domain,
    body: &[Stmt],
    local: usize,
) -> Option<StmtKind> {
    let Domain::Values(cells) = domain else { return None };
    let [Stmt { kind, because: None, .. }] = body else { return None };
    let is_the_cell = |cell: &Expr| matches!(cell.kind, ExprKind::Local(own) if own == local);
    match kind {
        StmtKind::Rotate { cells: Some(cell), by } if is_the_cell(cell) && cells.ty.is_set() => {
            Some(StmtKind::Rotate { cells: Some(cells.clone()), by: *by })
        }
        // Inside an action that is given just the cell, that is the first local.
        StmtKind::Call { action, args } if args.len() == 1 && is_the_cell(&args[0]) => {
            as_one_rotation(rules, domain, &rules.actions.get(*action)?.body, 0)
        }
        _ => None,
    }
}
