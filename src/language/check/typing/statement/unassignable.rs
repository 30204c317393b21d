//! Words the errors for targets that cannot be assigned.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::mention::NameKind;
use crate::language::check::typing::typer::{GlobalDecl, Typer};
use crate::language::model::{Expr, ExprKind, Field};
use crate::language::syntax::ast::{self, Word};

pub fn group(name: &str, span: Span) -> Diagnostic {
    let message = format!("`{name}` is a group, and cannot be assigned");
    let help = format!(
        "move one member, as in `for m in {name} {{ m = ... }}`; \
         or write `remove m`, or `add {name} at CELL`"
    );
    Diagnostic::error(Code::NotAssignable, span, message).help(help)
}

/// `place` is the typed expression that ends in the field.
pub fn field(field: &Word, place: &Expr) -> Diagnostic {
    let message = format!("`{}` cannot be assigned", field.text);
    let help = match place.kind {
        ExprKind::Field(Field::Name, _) => {
            "a piece keeps its name; give it a variable, as in \
             `pieces boxes { var mark: 'a'..'z' = 'a' }`, and write `b.mark = 'x'`"
        }
        ExprKind::Attribute { .. } => {
            "an attribute comes with its tile; give the cell another with `c.symbol = 'x'`, \
             or keep what changes in a `map of cell to ...`"
        }
        ExprKind::LinkField(..) => "links never change; keep what does in a variable",
        _ => {
            "only `.heading`, `.symbol` and a piece's variables can; \
             to move a piece, write `hero = (row, column)`"
        }
    };
    Diagnostic::error(Code::NotAssignable, field.span, message).help(help)
}

pub fn slice(span: Span) -> Diagnostic {
    Diagnostic::error(Code::NotAssignable, span, "a slice cannot be assigned")
        .help("build the whole list anew: `xs = ys + xs[3..count(xs)]`")
}

impl Typer<'_> {
    /// The error for a name, or a list with an index after it, that is no variable.
    pub(super) fn not_a_variable(&self, target: &ast::Expr) -> Diagnostic {
        let span = target.span;
        let ast::ExprKind::Name(name) = &target.kind else {
            return Diagnostic::error(Code::NotAssignable, span, "this list is no variable")
                .help("keep it in a `var`, and assign a place of that");
        };
        let error = |what: &str| {
            let message = format!("`{name}` is {what}, and cannot be assigned");
            Diagnostic::error(Code::NotAssignable, span, message)
        };
        let declared =
            |kind: NameKind, at| error(&kind.with_article()).related(at, "declared here");
        let usual_help = "only variables and pieces change; declare one with `var`";

        if let Some(index) = self.local(name) {
            let help = format!("for a local that changes, write `var {name} = ...`");
            return declared(NameKind::Local, self.frame.locals[index].span).help(help);
        }
        match self.global(name) {
            Some(GlobalDecl { global, at }) if global.kind() == NameKind::Tag => {
                let help = "a tag follows the cell's symbol, \
                            so give the cell another tile: `c.symbol = '.'`";
                declared(NameKind::Tag, at).help(help)
            }
            Some(GlobalDecl { global, at }) => declared(global.kind(), at).help(usual_help),
            None if name == "wall" => {
                error("a built-in value").help("give the cell another tile: `c.symbol = '#'`")
            }
            None => error("a built-in value").help(usual_help),
        }
    }
}
