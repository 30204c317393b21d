//! Types `region(seed, a -> b: condition)`.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Expr, ExprKind, Type};
use crate::language::syntax::ast;

impl<'a> Typer<'a> {
    pub(super) fn region(&mut self, written: &'a ast::Region, span: Span) -> Expr {
        let seeds = Box::new(self.seeds(&written.seed));
        let outer = self.frame.locals.len();
        self.bind(&written.from, Type::Cell);
        self.check_name_differs(&written.to, outer);
        self.bind(&written.to, Type::Cell);
        let condition = Box::new(self.typed(&written.condition, &Type::Bool));
        self.frame.locals.truncate(outer);
        Expr { kind: ExprKind::Region { seeds, condition }, ty: Type::set_of(Type::Cell), span }
    }

    /// Types a cell or a set of cells, as a set.
    fn seeds(&mut self, written: &'a ast::Expr) -> Expr {
        let ty = Type::set_of(Type::Cell);
        let seed = self.expr(written);
        if seed.ty.is_collection() {
            return self.fit(seed, &ty);
        }
        let cell = self.fit(seed, &Type::Cell);
        Expr { kind: ExprKind::SetOf(vec![cell]), ty, span: written.span }
    }
}

/// The error for `region` called like a function.
pub fn misshapen_region(span: Span) -> Diagnostic {
    let message = "`region` takes a seed, two names and a condition";
    let help = "write it like `region(c, a -> b: a.symbol == b.symbol)`; \
                it grows from each `a` to each neighbour `b` for which that holds";
    Diagnostic::error(Code::WrongArguments, span, message).help(help)
}
