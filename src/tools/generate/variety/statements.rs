//! Looks for a kind of statement in the rules.

use crate::language::model::{Level, Node, Stmt, StmtKind};

/// Whether the rules have such a statement anywhere.
pub fn has_statement(level: &Level, test: &dyn Fn(&StmtKind) -> bool) -> bool {
    let mut has_one = false;
    level.rules.walk(&mut |node| {
        if let Node::Stmt(Stmt { kind, .. }) = node {
            has_one |= test(kind);
        }
    });
    has_one
}
