//! Types calls of built-in functions, and the arguments of any call.

use super::node::{applied, poison};
use super::typer::{Global, Typer};
use crate::check::builtin::{BuiltIn, Role};
use crate::check::mention::NameKind;
use crate::diagnostic::{Code, Diagnostic, Span, counted};
use crate::model::{Expr, Type};
use crate::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    pub fn call(&mut self, callee: &Word, args: &'a [ast::Expr], span: Span) -> Expr {
        let name = callee.text.as_str();
        let global = self.globals.get(name).copied();
        if let Some((Global::Def(def), declared)) = global {
            let call = self.call_def(def, args, span);
            self.refer(callee.span, NameKind::Def, declared, Some(&call.ty));
            return call;
        }
        if let Some(built_in) = self.built_in(Role::CALLED, name, callee.span) {
            return self.call_built_in(built_in, args, span);
        }
        match global {
            Some((global, declared)) => {
                let message =
                    format!("`{name}` is {}, and cannot be called", global.kind().with_article());
                let error = Diagnostic::error(Code::WrongArguments, callee.span, message)
                    .related(declared, "declared here");
                self.fail(error.help(match global {
                    Global::Tag(_) => format!("write `... in {name}` to test a cell"),
                    _ => "leave out the brackets, or put a blank before them".into(),
                }))
            }
            None => {
                args.iter().for_each(|arg| drop(self.expr(arg)));
                self.unknown(
                    name,
                    callee.span,
                    Role::CALLED,
                    format!("declare it, as in `def {name}(n: int) = ...`"),
                )
            }
        }
    }

    /// `None` if their number is wrong. `declared` is where the parameters are.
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
        args.iter().for_each(|arg| drop(self.expr(arg)));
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

    fn call_built_in(&mut self, built_in: &BuiltIn, args: &'a [ast::Expr], span: Span) -> Expr {
        let (BuiltIn { name, params, .. }, lattice) = (built_in, self.rules.lattice);
        if BuiltIn::find(&[Role::Quantifier], name).is_none() {
            let args = self.arguments(name, args, params, span, None);
            return args.map_or(poison(span), |args| applied(lattice, built_in, args, span));
        }
        // `count` is a function too. Any other call of it was most likely meant as the quantifier.
        if built_in.role == Role::Function && args.len() == params.len() {
            let args: Vec<Expr> = args.iter().map(|arg| self.expr(arg)).collect();
            if args.iter().all(|arg| arg.ty != Type::Bool) {
                let args = args.into_iter().zip(params).map(|(arg, ty)| self.fit(arg, ty));
                return applied(lattice, built_in, args, span);
            }
        }
        let message = format!("`{name}` takes a name, a domain and a condition");
        self.fail(
            Diagnostic::error(Code::WrongArguments, span, message)
                .help(format!("write it like `{name}(b in boxes: b in target)`")),
        )
    }
}
