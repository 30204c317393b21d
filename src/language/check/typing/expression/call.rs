//! Types calls in expressions, and the arguments of any call.

use crate::base::diagnostic::{Code, Diagnostic, Span, counted};
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::mention::NameKind;
use crate::language::check::typing::typer::{Global, GlobalDecl, Typer};
use crate::language::model::{Expr, Type};
use crate::language::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    /// Types a call of a def, or else of a built-in function.
    pub(super) fn call(&mut self, callee: &Word, args: &'a [ast::Expr], span: Span) -> Expr {
        let name = callee.text.as_str();
        if let Some(GlobalDecl { global: Global::Def(def), at }) = self.declared(name) {
            let call = self.call_def(def, args, span);
            self.refer(callee.span, NameKind::Def, at, Some(&call.ty));
            return call;
        }
        let declared = self.declared_as_callee(name);
        if let Some(built_in) = BuiltIn::find(Role::CALLED, name)
            && !(built_in.can_be_hidden && declared.is_some())
        {
            self.refer_to_built_in(callee.span, built_in);
            return self.call_built_in(built_in, args, span);
        }
        if let Some((kind, at)) = declared {
            if kind == NameKind::Group {
                return self.fail(misplaced_members(name, span));
            }
            return self.fail(not_callable(callee, kind, at));
        }
        self.check_unused_arguments(args);
        let help = format!("declare it, as in `def {name}(n: int) = ...`");
        self.unknown(name, callee.span, Role::CALLED, help)
    }

    /// What the program itself declares under a name that is called, and where.
    fn declared_as_callee(&self, name: &str) -> Option<(NameKind, Span)> {
        match self.local(name) {
            // The local `symbol`, which no text binds, does not hide the function.
            Some(0) if self.frame.has_symbol => {}
            Some(index) => return Some((NameKind::Local, self.frame.locals[index].span)),
            None => {}
        }
        let GlobalDecl { global, at } = self.declared(name)?;
        Some((global.kind(), at))
    }

    /// Types the arguments of a call that has an error, for the errors and the names that they
    /// have.
    pub fn check_unused_arguments(&mut self, args: &'a [ast::Expr]) {
        for arg in args {
            self.expr(arg);
        }
    }

    /// Fits the arguments of the call at `span` to the parameters. Gives `None` if their number is
    /// wrong. `declared` is where the callee is declared, unless it is built in.
    pub fn arguments(
        &mut self,
        name: &str,
        args: &'a [ast::Expr],
        params: &[Type],
        span: Span,
        declared: Option<Span>,
    ) -> Option<Vec<Expr>> {
        if args.len() == params.len() {
            return Some(args.iter().zip(params).map(|(arg, ty)| self.typed(arg, ty)).collect());
        }
        self.check_unused_arguments(args);
        let message = format!(
            "`{name}` takes {}, but is given {}",
            counted(params.len(), "argument"),
            args.len()
        );
        let wanted: Vec<String> = params.iter().map(|ty| self.describe(ty)).collect();
        let mut error = Diagnostic::error(Code::WrongArguments, span, message)
            .help(format!("write `{name}({})`", wanted.join(", ")));
        if let Some(declared) = declared {
            error = error.related(declared, "declared here");
        }
        self.report(error);
        None
    }
}

/// The error for `GROUP(c)` where a value is wanted.
fn misplaced_members(group: &str, span: Span) -> Diagnostic {
    let message = format!("`{group}(...)` gives members one by one, and is no value");
    let help = format!(
        "write `count({group}(c)) == 0` for none, `first({group}(c))` for the first, \
         or `m in {group}(c)` in a `for` or a quantifier"
    );
    Diagnostic::error(Code::WrongType, span, message).help(help)
}

fn not_callable(callee: &Word, kind: NameKind, declared: Span) -> Diagnostic {
    let name = &callee.text;
    let message = format!("`{name}` is {}, and cannot be called", kind.with_article());
    let help = if BuiltIn::find(Role::CALLED, name).is_some() {
        format!("it hides the built-in `{name}`; give it another name")
    } else if kind == NameKind::Map {
        format!("a map's key stands in square brackets: `{name}[k]`")
    } else if kind == NameKind::Piece {
        format!("put a blank before the brackets; or, to test a cell, write `c in {name}.cells`")
    } else if kind == NameKind::Tag {
        format!("write `... in {name}` to test a cell")
    } else {
        "leave out the brackets, or put a blank before them".into()
    };
    Diagnostic::error(Code::WrongArguments, callee.span, message)
        .related(declared, "declared here")
        .help(help)
}
