//! Bounds how large a rule may be. Later stages write its calls out, and recurse through the
//! result.

use super::node::poison;
use super::typer::{InlinedSize, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::language::model::{Expr, ExprKind, Node, Part, Stmt, StmtKind};

/// How deep a rule may nest, with every call written out. This bounds the stack of later stages.
pub const MAX_INLINED_DEPTH: usize = 400;

/// How many expressions and statements a rule may have, with every call written out. A few defs
/// that each use the next twice would otherwise take exponential time.
const MAX_INLINED_NODES: u64 = 1_000_000;

impl Typer<'_> {
    /// The size of nodes that stand side by side. If that is too much to keep, this reports an
    /// error at `span` and gives `None`.
    pub fn measure<'n>(
        &mut self,
        span: Span,
        nodes: impl IntoIterator<Item = Node<'n>>,
    ) -> Option<InlinedSize> {
        let mut size = InlinedSize::default();
        for node in nodes {
            size.add_sibling(self.size_of(node));
        }
        // Each test for a wall is written out as the conditions of all gates.
        let gates = if size.wall_tests > 0 { self.gates_size } else { InlinedSize::default() };
        let nodes_of_gates = size.wall_tests.saturating_mul(gates.nodes);
        if size.depth + gates.depth > MAX_INLINED_DEPTH {
            self.too_deep(span);
            return None;
        }
        if size.nodes.saturating_add(nodes_of_gates) > MAX_INLINED_NODES {
            let message = format!(
                "with its calls written out, this has more than {} parts",
                grouped(MAX_INLINED_NODES)
            );
            let help = if nodes_of_gates > size.nodes {
                "each step, and each other test for a wall, repeats every `wall if`; \
                 shorten those, or work their conditions out in `after` and keep them in variables"
            } else {
                "each use of a def or action repeats it; \
                 pass a value as a parameter, or name it with `let`"
            };
            self.report(Diagnostic::error(Code::TooLarge, span, message).help(help));
            return None;
        }
        Some(size)
    }

    /// The expression, or poison if it is too large to keep.
    pub fn bounded(&mut self, expr: Expr) -> Expr {
        match self.measure(expr.span, [Node::Expr(&expr)]) {
            Some(_) => expr,
            None => poison(expr.span),
        }
    }

    /// Reports what is nested too deep, and gives poison for it.
    pub fn too_deep(&mut self, span: Span) -> Expr {
        let message = format!(
            "with its calls written out, this is nested more than {MAX_INLINED_DEPTH} deep"
        );
        let help = "shorten the chain of defs and actions that use each other";
        self.fail(Diagnostic::error(Code::TooDeep, span, message).help(help))
    }

    fn size_of(&self, node: Node) -> InlinedSize {
        let mut below = InlinedSize::default();
        node.children(&mut |child| below.add_sibling(self.size_of(child)));

        // A callee was measured when it was typed, so its body is not walked again.
        let callee = match node {
            Node::Expr(Expr { kind: ExprKind::Call { def, .. }, .. }) => self.defs[*def].done(),
            Node::Stmt(Stmt { kind: StmtKind::Call { action, .. }, .. }) => {
                self.actions[*action].done()
            }
            _ => None,
        };
        if let Some(signature) = callee {
            below.add_sibling(signature.size);
        }
        let loops = nested_loops(node).max(1);
        InlinedSize {
            nodes: below.nodes + loops as u64,
            depth: below.depth + loops,
            wall_tests: below.wall_tests + u64::from(node.reads(Part::Gates)),
        }
    }
}

/// How many names a node has, each of which is a loop inside that of the one before.
fn nested_loops(node: Node) -> usize {
    match node {
        Node::Stmt(Stmt { kind: StmtKind::For { domains, .. }, .. })
        | Node::Expr(Expr {
            kind: ExprKind::Quantify { domains, .. } | ExprKind::Collect { domains, .. },
            ..
        }) => domains.len(),
        _ => 0,
    }
}
