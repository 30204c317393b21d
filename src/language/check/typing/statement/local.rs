//! Types the statements that bind a local: `let` and `var`.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::typing::typer::Typer;
use crate::language::model::{ExprKind, StmtKind, Type};
use crate::language::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    pub(super) fn local_let(&mut self, name: &'a Word, written: &'a ast::Expr) -> StmtKind {
        let mut value = self.expr(written);
        // `let old = hero` reads as if it kept a place, but it would only name the piece again.
        if let ast::ExprKind::Name(piece) = &written.kind
            && value.ty == Type::Piece
            && matches!(value.kind, ExprKind::Piece(_) | ExprKind::Local(_))
        {
            value = self.fail(piece_alias(name, piece, value.span));
        }
        let is_difference = self.is_difference(&value);
        self.bind(name, value.ty.clone()).is_difference = is_difference;
        self.findings.expect_use(name, "local");
        StmtKind::Let(value)
    }

    pub(super) fn local_var(
        &mut self,
        name: &'a Word,
        written_type: Option<&ast::Type>,
        value: &'a ast::Expr,
    ) -> StmtKind {
        let declared = written_type.map(|written| self.ty(written));
        let value = match &declared {
            Some(ty) => self.typed(value, ty),
            None => self.expr(value),
        };
        let mut ty = declared.unwrap_or_else(|| value.ty.clone());
        let type_span = written_type.map_or(value.span, |written| written.span);
        if let Some(error) = unfit_for_var(name, &ty, type_span) {
            self.report(error);
            ty = Type::Never;
        }
        self.bind(name, ty).can_be_assigned = true;
        self.findings.expect_use(name, "local");
        StmtKind::Declare(value)
    }
}

fn piece_alias(local: &Word, piece: &str, span: Span) -> Diagnostic {
    let message = format!("`{}` would follow `{piece}` as it moves", local.text);
    Diagnostic::error(Code::PieceAlias, span, message)
        .label("the piece itself, not where it stands")
        .help(format!("to remember where it stands now, write `{piece}.cell`"))
        .fix(format!("{piece}.cell"))
}

/// The error for a type that a local `var` cannot have.
fn unfit_for_var(name: &Word, ty: &Type, span: Span) -> Option<Diagnostic> {
    let error = |message, instead: &str| {
        let help = format!("write `var {}: {instead} = ...`", name.text);
        Diagnostic::error(Code::WrongType, span, message).help(help)
    };
    Some(match (ty, ty.member()) {
        (Type::Piece, _) => error("a `var` cannot hold a piece", "cell"),
        (_, Type::Piece) => error("a `var` cannot hold a piece", "set of cell"),
        (Type::Set(_), Type::Never) => error("the type of this set is not known", "set of cell"),
        (Type::List(_), Type::Never) => error("the type of this list is not known", "list of int"),
        _ => return None,
    })
}
