//! Words the error for a map that stands without a key.

use super::typer::Typer;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::model::Expr;
use crate::language::syntax::ast::{self, BinaryOp, DeclKind};

/// What is done with a whole value, which a map is not.
#[derive(Clone, Copy)]
pub enum WholeUse {
    Domain,
    Counted,
    Summed,
    Compared,
    Searched,
    Assigned,
    Other,
}

impl WholeUse {
    pub fn as_operand_of(op: BinaryOp) -> Self {
        match op {
            BinaryOp::Equal | BinaryOp::NotEqual => Self::Compared,
            BinaryOp::In | BinaryOp::NotIn => Self::Searched,
            _ => Self::Other,
        }
    }
}

impl<'a> Typer<'a> {
    /// Does the same as `expr`, but if this is a map, the error says how to do that with one.
    pub fn expr_used_as(&mut self, written: &'a ast::Expr, used_as: WholeUse) -> Expr {
        match self.map_named(written) {
            Some(map) => self.map_without_key(map, used_as, written.span),
            None => self.expr(written),
        }
    }

    pub fn map_without_key(&mut self, map: usize, used_as: WholeUse, span: Span) -> Expr {
        let declared = &self.rules.maps[map];
        let name = &declared.text;
        let keys = match &self.maps[map].written.kind {
            DeclKind::Var { keys: Some(keys), .. } => short_domain(&keys.base),
            _ => None,
        };
        let keys = keys.unwrap_or_else(|| "KEYS".into());
        let help = match used_as {
            WholeUse::Domain => format!("go through its keys, `k in {keys}`, and read `{name}[k]`"),
            WholeUse::Counted => {
                format!("go through its keys, as in `count(k in {keys}: {name}[k] == ...)`")
            }
            WholeUse::Summed => {
                format!("go through its keys, as in `sum(k in {keys}: {name}[k])`")
            }
            WholeUse::Compared => {
                format!("compare key by key: `all(k in {keys}: {name}[k] == ...)`")
            }
            WholeUse::Searched => format!(
                "all its keys always have a value; test one, as in `{name}[k] == ...`, \
                 or search with `any(k in {keys}: {name}[k] == ...)`"
            ),
            WholeUse::Assigned => {
                format!("assign key by key: `for k in {keys} {{ {name}[k] = ... }}`")
            }
            WholeUse::Other => format!(
                "write `{name}[k]` for the value of a key, \
                 or go through them all, as in `all(k in {keys}: {name}[k] == ...)`"
            ),
        };
        let message = format!("`{name}` is a map, so it needs a key");
        let error = Diagnostic::error(Code::WrongType, span, message)
            .related(declared.span, "declared here")
            .help(help);
        self.fail(error)
    }
}

/// The text of a domain that is a name or a plain range.
fn short_domain(written: &ast::Expr) -> Option<String> {
    match &written.kind {
        ast::ExprKind::Name(name) => Some(name.clone()),
        ast::ExprKind::Int(number) => Some(number.to_string()),
        ast::ExprKind::Binary(op, first, last) if op.value == BinaryOp::Range => {
            Some(format!("{}..{}", short_domain(first)?, short_domain(last)?))
        }
        _ => None,
    }
}
