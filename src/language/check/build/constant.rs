//! Works out the expressions that have one value for the whole level.

use super::builder::LevelBuilder;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::eval::{Machine, World};
use crate::language::model::{Expr, ExprKind, Node, Part, Scalar, Type, Value};

/// How much of the level exists so far. Each stage includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Known {
    Nothing,
    Size,
    Tags,
    Attributes,
    Links,
    Pieces,
    /// Never, while a level is built.
    Variables,
}

/// The last stage that a node reads, and that in words.
pub fn needs(node: Node) -> (Known, &'static str) {
    let stage = |part: &Part| match part {
        Part::Size => (Known::Size, "the board's size"),
        Part::Tiles => (Known::Tags, "the board"),
        Part::Attributes => (Known::Attributes, "an attribute"),
        Part::Links => (Known::Links, "a link"),
        Part::Pieces => (Known::Pieces, "a piece"),
        Part::Variables => (Known::Variables, "a variable"),
        // No tile has turned at the start, and locals are bound inside the expression.
        Part::Angles | Part::Locals => (Known::Nothing, ""),
    };
    let effects = node.effects();
    // A node about a piece leaves the blame to the operand that names the piece.
    let reads = if effects.piece.is_some() { &[] } else { effects.reads };
    reads.iter().map(stage).max().unwrap_or((Known::Nothing, ""))
}

impl LevelBuilder<'_> {
    /// `what` names the expression in an error. `None` if it has no value.
    pub fn constant(
        &mut self,
        expr: &Expr,
        locals: &[Scalar],
        known: Known,
        what: &str,
    ) -> Option<Value> {
        if let (ExprKind::Constant(value), false) = (&expr.kind, expr.ty == Type::Never) {
            return Some(value.clone());
        }
        let rules = &self.blueprint.rules;
        if let Some(early) = rules.find(Node::Expr(expr), &|node| needs(node).0 > known) {
            let mut error = Diagnostic::error(
                Code::NotConstant,
                expr.span,
                format!("{what} cannot depend on {}", needs(early).1),
            );
            if let Node::Expr(part) = early {
                error = if expr.span.contains(part.span) {
                    error
                } else {
                    error.related(part.span, "it is read here")
                };
            }
            self.report(
                error.help("write the value itself, or name it with a `def` that both can use"),
            );
            return None;
        }
        let has_error = |node: Node| matches!(node, Node::Expr(Expr { ty: Type::Never, .. }));
        if self.findings.failed && rules.find(Node::Expr(expr), &has_error).is_some() {
            return None;
        }
        let world = World::as_drawn(&self.level);
        let value = Machine::new(&world).constant(expr, &world.start(), locals);
        value
            .map_err(|stop| self.findings.report(stop.diagnostic(&self.level)))
            .ok()
    }

    pub fn scalar(&mut self, expr: &Expr, known: Known, what: &str) -> Option<Scalar> {
        match self.constant(expr, &[], known, what)? {
            Value::Scalar(value) => Some(value),
            Value::Set(_) | Value::List(_) => None,
        }
    }
}
