//! Inlines defs and actions.

use super::normaliser::{Normaliser, SharedBody};
use crate::compile::normal::tree::{Binding, Expr, ExprKind, StmtKind};
use crate::compile::normal::walk::Node;
use crate::language::model::{self, Binary, Field, Unary};

/// Once the form has this many nodes, no call gets a body of its own any more. Copies for each
/// call fold better, but their number can double with every def in a chain.
const MOST_NODES_FOR_COPIES: usize = 1 << 14;

/// An argument with more nodes is bound to a local. One that is substituted is worked out at each
/// use, so this limits how much longer a walk can get.
const LARGEST_SUBSTITUTED: usize = 8;

/// A def's body with more nodes stays inside a `With`, even if that binds nothing.
const LARGEST_UNWRAPPED: usize = 64;

impl Normaliser<'_> {
    pub(super) fn inline_def(&mut self, def: usize, args: &[model::Expr]) -> ExprKind {
        let written = &self.level.rules.defs[def].body;
        let values = self.exprs(args);
        // A def changes no state, so an argument that reads some has one value throughout.
        let substitutes = |value: &Expr| value.size <= LARGEST_SUBSTITUTED && cannot_fail(value);
        let (args, body) = if self.deserves_copy(&values, substitutes) {
            let (args, frame) = self.substitute(values, substitutes);
            (args, self.in_frame(frame, |this| this.expr(written)))
        } else {
            let key = (def, self.solids);
            if !self.shared_defs.contains_key(&key) {
                let shared = self.shared_body(values.len(), |this| this.expr(written));
                self.shared_defs.insert(key, shared);
            }
            self.shared_defs[&key].called_with(values)
        };
        if args.is_empty()
            && body.size <= LARGEST_UNWRAPPED
            && let Some(kind) = body.kind_for_parent()
        {
            kind
        } else {
            ExprKind::With { args, body }
        }
    }

    pub(super) fn inline_action(&mut self, action: usize, args: &[model::Expr]) -> StmtKind {
        let written = &self.level.rules.actions[action].body;
        let values = self.exprs(args);
        // An action may change the state, but it cannot assign a local of its caller.
        let substitutes = |value: &Expr| {
            matches!(value.kind, ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Piece(_))
        };
        let (args, body) = if self.deserves_copy(&values, substitutes) {
            let (args, frame) = self.substitute(values, substitutes);
            (args, self.in_frame(frame, |this| this.block(written)))
        } else {
            let key = (action, self.solids);
            if !self.shared_actions.contains_key(&key) {
                let shared = self.shared_body(values.len(), |this| this.block(written));
                self.shared_actions.insert(key, shared);
            }
            self.shared_actions[&key].called_with(values)
        };
        StmtKind::With { args, body }
    }

    /// Whether a call gets a body of its own.
    fn deserves_copy(&self, values: &[Expr], substitutes: fn(&Expr) -> bool) -> bool {
        self.node_count < MOST_NODES_FOR_COPIES && values.iter().any(substitutes)
    }

    /// The arguments that have to be bound, and the frame for the body of their call.
    fn substitute(
        &mut self,
        values: Vec<Expr>,
        substitutes: fn(&Expr) -> bool,
    ) -> (Vec<Binding>, Vec<ExprKind>) {
        let mut args = Vec::new();
        let mut frame = Vec::new();
        for value in values {
            if substitutes(&value) {
                frame.push(value.kind.clone());
            } else {
                let local = self.new_local();
                frame.push(ExprKind::Local(local));
                args.push(Binding { local, value });
            }
        }
        (args, frame)
    }

    fn shared_body<T>(&mut self, arity: usize, body: impl FnOnce(&mut Self) -> T) -> SharedBody<T> {
        self.in_frame(Vec::new(), |this| {
            let params = (0..arity).map(|_| this.push_local()).collect();
            SharedBody { params, body: body(this) }
        })
    }
}

impl<T: Clone> SharedBody<T> {
    /// The arguments and the body of a `With`.
    fn called_with(&self, values: Vec<Expr>) -> (Vec<Binding>, T) {
        let params = self.params.iter().copied();
        let args = params.zip(values).map(|(local, value)| Binding { local, value });
        (args.collect(), self.body.clone())
    }
}

/// Whether an expression has a value in every state. Nothing then shows when or how often it is
/// worked out, or that it is not worked out at all.
fn cannot_fail(expr: &Expr) -> bool {
    use ExprKind::*;
    // Only a member of a group can have been removed.
    if let Field(self::Field::Cell, piece) = &expr.kind {
        return matches!(piece.kind, Piece(_));
    }
    let mut is_safe = matches!(
        expr.kind,
        Constant(_)
            | Local(_)
            | Var(_)
            | Piece(_)
            | Tiles(_)
            | Covered(_)
            | Reduce(..)
            | Unary(self::Unary::Row | self::Unary::Col, _)
            | Binary(self::Binary::MakeCell | self::Binary::OnFloor, ..)
            | Union(..)
            | Difference(..)
    );
    Node::Expr(expr).children(&mut |child| {
        is_safe = is_safe && matches!(child, Node::Expr(operand) if cannot_fail(operand));
    });
    is_safe
}
