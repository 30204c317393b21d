//! Takes a condition apart into tests that must all pass.

use crate::compile::normal::{Expr, ExprKind, LocalId, Node};
use crate::language::model::Unary;

/// One test: a condition, and the value that it must have.
#[derive(Clone, Copy)]
pub struct Conjunct<'f> {
    pub condition: &'f Expr,
    pub wanted: bool,
}

/// The tests that pass just if a condition has the wanted value. The evaluator makes them in this
/// order, and stops at the first that fails.
pub fn conjuncts(condition: &Expr, wanted: bool) -> Vec<Conjunct<'_>> {
    let mut all = Vec::new();
    let mut waiting = vec![Conjunct { condition, wanted }];
    while let Some(whole) = waiting.pop() {
        let part = |condition| Conjunct { condition, wanted: whole.wanted };
        match (whole.condition.inner_kind(), whole.wanted) {
            (ExprKind::And(a, b), true) | (ExprKind::Or(a, b), false) => {
                waiting.extend([part(b), part(a)]);
            }
            (ExprKind::Unary(Unary::Not, condition), wanted) => {
                waiting.push(Conjunct { condition, wanted: !wanted });
            }
            _ => all.push(whole),
        }
    }
    all
}

/// Every local that an expression reads, those that it binds itself too.
pub fn locals_in(expr: &Expr) -> Vec<LocalId> {
    let mut locals = Vec::new();
    Node::Expr(expr).walk(&mut |node| {
        if let Node::Expr(part) = node
            && let ExprKind::Local(local) = part.kind
        {
            locals.push(local);
        }
    });
    locals
}
