//! Types the names that a `for`, a comprehension or a quantifier goes through.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::typing::size::MAX_INLINED_DEPTH;
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Domain, Expr, Type};
use crate::language::syntax::ast::{self, Binder, Word};

impl<'a> Typer<'a> {
    /// Types the domains, and runs `inside` with all the names in sight. Gives `None` if there are
    /// too many.
    pub fn with_binders<T>(
        &mut self,
        binders: &'a [Binder],
        inside: impl FnOnce(&mut Self) -> T,
    ) -> Option<(Vec<Domain>, T)> {
        // Each name after the first is a loop inside that of the one before.
        let inner_loops = binders.len().saturating_sub(1);
        if inner_loops > 0 && self.depth + inner_loops > MAX_INLINED_DEPTH {
            let message = format!("these names nest more than {MAX_INLINED_DEPTH} deep");
            let error = Diagnostic::error(Code::TooDeep, binders[0].name.span, message);
            self.report(error.help("each name is a loop inside the one before, so use fewer"));
            return None;
        }
        let outer = self.frame.locals.len();
        self.depth += inner_loops;
        let domains = binders.iter().map(|binder| self.binder(binder, outer)).collect();
        let result = inside(self);
        self.depth -= inner_loops;
        self.frame.locals.truncate(outer);
        Some((domains, result))
    }

    /// Types the condition after a `where`.
    pub fn filter(&mut self, written: Option<&'a ast::Expr>) -> Option<Expr> {
        written.map(|filter| self.typed(filter, &Type::Bool))
    }

    /// Reports a name that one of the locals from number `first` on has already.
    pub(super) fn check_name_differs(&mut self, name: &Word, first: usize) {
        if let Some(earlier) = self.local(&name.text)
            && earlier >= first
        {
            let message = format!("two of these names are `{}`", name.text);
            let error = Diagnostic::clash(message, self.frame.locals[earlier].span, name.span);
            self.report(error.help("rename one of them"));
        }
    }

    /// Types one domain, and brings its name into sight. `first` is the local of the first name.
    fn binder(&mut self, binder: &'a Binder, first: usize) -> Domain {
        let (mut domain, member) = self.domain(&binder.domain);
        if let Some(toward) = &binder.toward {
            let dir = self.typed(toward, &Type::Dir);
            if !matches!(member, Type::Cell | Type::Piece | Type::Never) {
                let found = self.describe(&member);
                let message =
                    format!("`toward` orders cells or pieces, and each of these is {found}");
                let help = "to go through them backwards, use `reverse([x for x in ...])`";
                self.report(
                    Diagnostic::error(Code::WrongType, binder.domain.span, message).help(help),
                );
            }
            domain = Domain::Toward { domain: Box::new(domain), dir: Box::new(dir) };
        }
        self.check_name_differs(&binder.name, first);
        self.bind_member(&binder.name, member, &domain);
        domain
    }
}
