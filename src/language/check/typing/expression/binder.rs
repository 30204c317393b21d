//! Types the names that a `for`, a comprehension or a quantifier goes through.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Domain, Expr, Type};
use crate::language::syntax::ast::{self, Binder, Word};

impl<'a> Typer<'a> {
    /// Types the domains, and runs `inside` with all the names in sight.
    pub fn with_binders<T>(
        &mut self,
        binders: &'a [Binder],
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Domain>, T) {
        let outer = self.frame.locals.len();
        let domains = binders.iter().map(|binder| self.binder(binder, outer)).collect();
        let result = inside(self);
        self.frame.locals.truncate(outer);
        (domains, result)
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
