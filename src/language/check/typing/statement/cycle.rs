//! Types the statement that moves tiles round a list of cells.

use foldhash::HashSet;

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Expr, ExprKind, Scalar, StmtKind, Type, Value};
use crate::language::syntax::ast;

impl<'a> Typer<'a> {
    pub(super) fn cycle(
        &mut self,
        cells: &'a ast::Expr,
        by: Option<&'a ast::Expr>,
        span: Span,
    ) -> StmtKind {
        self.rules.assigns_symbols = true;
        let cells = self.cycled_cells(cells);
        let by = match by {
            Some(by) => self.typed(by, &Type::Int),
            None => Expr::constant(Scalar::Int(1), Type::Int, span),
        };
        StmtKind::Cycle { cells, by }
    }

    fn cycled_cells(&mut self, written: &'a ast::Expr) -> Expr {
        let cells = self.expr(written);
        if cells.ty.join(&Type::list_of(Type::Cell)).is_none() {
            let found = self.describe(&cells.ty);
            let message = format!("`cycle` takes a list of cells, and this is {found}");
            let help = match cells.ty {
                Type::Set(_) => "put the cells in order, in square brackets: `[c for c in ...]`",
                _ => "list the cells whose tiles go round: `cycle [(1, 1), (1, 2), (2, 2)]`",
            };
            return self.fail(Diagnostic::error(Code::WrongType, cells.span, message).help(help));
        }
        if let Some(twice) = repeated_member(&cells) {
            let message = format!("this `cycle` lists {} twice", twice.cell());
            let help = "list each cell once; the last tile goes to the first cell by itself";
            self.report(Diagnostic::error(Code::Duplicate, cells.span, message).help(help));
        }
        cells
    }
}

/// A value that a constant list has more than once.
fn repeated_member(list: &Expr) -> Option<Scalar> {
    let ExprKind::Constant(list @ Value::List(_)) = &list.kind else { return None };
    let mut seen = HashSet::default();
    list.members().find(|&member| !seen.insert(member))
}
