//! Recognises the loops that the normal form makes of a set comprehension with several names.
//!
//! As they are written, they unite two sets in every round. It is far quicker to list all the
//! values, and to make a set of them at the end.

use crate::compile::normal::{Binder, Expr, ExprKind, LocalId, Node, Stmt, StmtKind};
use crate::language::model::Value;

/// A set of values, one for each combination of some names that passes a filter.
pub struct Gathering<'f> {
    /// The outermost comes first.
    pub outer: Vec<&'f Binder>,
    pub innermost: &'f Binder,
    pub filter: Option<&'f Expr>,
    pub value: &'f Expr,
}

impl<'f> Gathering<'f> {
    /// What the statements and the result of a `Do` come to, if they have that form.
    pub fn of(body: &'f [Stmt], result: &Expr) -> Option<Self> {
        let [Stmt { kind: StmtKind::Declare(set), .. }, loops] = body else { return None };
        let is_the_set = |expr: &Expr| is_local(expr, set.local);
        let starts_empty =
            matches!(&set.value.kind, ExprKind::Constant(Value::Set(first)) if first.is_empty());
        if !starts_empty || !is_the_set(result) || count_uses(loops, set.local) != 1 {
            return None;
        }

        let mut outer = Vec::new();
        let mut stmt = loops;
        while let StmtKind::For { each, filter: None, body } = &stmt.kind
            && let [only] = &body[..]
        {
            outer.push(each);
            stmt = only;
        }
        let StmtKind::SetLocal(assigned) = &stmt.kind else { return None };
        let ExprKind::Union(so_far, more) = &assigned.value.kind else { return None };
        let ExprKind::Collect { each, filter, value } = &more.kind else { return None };
        let adds_to_the_set = assigned.local == set.local && is_the_set(so_far);
        adds_to_the_set.then_some(Self { outer, innermost: each, filter: filter.as_ref(), value })
    }
}

fn is_local(expr: &Expr, local: LocalId) -> bool {
    matches!(expr.kind, ExprKind::Local(own) if own == local)
}

fn count_uses(stmt: &Stmt, local: LocalId) -> usize {
    let mut count = 0;
    Node::Stmt(stmt).walk(&mut |node| {
        count += usize::from(matches!(node, Node::Expr(expr) if is_local(expr, local)));
    });
    count
}
