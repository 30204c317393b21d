//! Types defs and actions, each when it is first called, and the calls of them.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::typing::node::poison;
use crate::language::check::typing::typer::{Signature, Typer};
use crate::language::model::{Expr, ExprKind, Name, Node, Stmt, StmtKind, Type};
use crate::language::syntax::ast::{self, DeclKind, Param};

impl<'a> Typer<'a> {
    pub fn call_def(&mut self, def: usize, args: &'a [ast::Expr], span: Span) -> Expr {
        self.type_def(def);
        let name = self.rules.defs[def].name.clone();
        let Some(signature) = self.defs[def].done().cloned() else {
            return self.fail(recursion(&name, span));
        };
        match self.arguments(&name.text, args, &signature.params, span, Some(name.span)) {
            Some(args) => Expr { kind: ExprKind::Call { def, args }, ty: signature.result, span },
            None => poison(span),
        }
    }

    pub fn call_action(
        &mut self,
        action: usize,
        args: &'a [ast::Expr],
        span: Span,
    ) -> Option<StmtKind> {
        self.type_action(action);
        let name = self.rules.actions[action].name.clone();
        let Some(signature) = self.actions[action].done().cloned() else {
            self.report(recursion(&name, span));
            return None;
        };
        let args = self.arguments(&name.text, args, &signature.params, span, Some(name.span))?;
        Some(StmtKind::Call { action, args })
    }

    /// Types a def, unless that has been begun.
    pub(super) fn type_def(&mut self, def: usize) {
        if !self.defs[def].begin() {
            return;
        }
        let DeclKind::Def { name, params, body } = &self.defs[def].written.kind else { return };
        let body = self.gathered.value_of(name, body);
        let (params, mut body) =
            self.in_new_frame(|typer| (typer.bind_params(params), typer.expr(body)));
        let size = self.measure(name.span, [Node::Expr(&body)]);
        if size.is_none() {
            body = poison(body.span);
        }
        let signature =
            Signature { params, result: body.ty.clone(), size: size.unwrap_or_default() };
        self.defs[def].finish(signature);
        self.rules.defs[def].body = body;
    }

    /// Types an action, unless that has been begun.
    pub(super) fn type_action(&mut self, action: usize) {
        if !self.actions[action].begin() {
            return;
        }
        let DeclKind::Action { name, params, body } = &self.actions[action].written.kind else {
            return;
        };
        let (params, mut body) =
            self.in_new_frame(|typer| (typer.bind_params(params), typer.block(body)));
        let size = self.measure(name.span, body.iter().map(Node::Stmt));
        if size.is_none() {
            body.clear();
        }
        let signature = Signature { params, result: Type::Never, size: size.unwrap_or_default() };
        self.actions[action].finish(signature);
        self.rules.actions[action].body = body;
    }

    /// Types the statements of a def, the last of which is its `return`. `span` is the def's name.
    pub fn def_block(&mut self, block: &'a ast::Block, span: Span) -> Expr {
        let outer = self.frame.locals.len();
        self.frame.is_def = true;
        let mut body;
        let result;
        if let Some((last, before)) = block.split_last()
            && let ast::StmtKind::Return(value) = &last.kind
        {
            body = self.statements(before);
            // As one more local, the result can have a `because` like any statement.
            let value = self.expr(value);
            let local = ExprKind::Local(self.frame.locals.len());
            result = Expr { kind: local, ty: value.ty.clone(), span: last.span };
            let because = self.reason(last.because.as_ref());
            body.push(Stmt { kind: StmtKind::Let(value), span: last.span, because });
        } else {
            body = self.statements(block);
            result = self.missing_return(span);
        }
        self.frame.locals.truncate(outer);
        Expr { ty: result.ty.clone(), kind: ExprKind::Do { body, result: Box::new(result) }, span }
    }

    fn missing_return(&mut self, span: Span) -> Expr {
        // The `return` may be the very statement that has an error.
        if self.findings.failed {
            return poison(span);
        }
        let error = Diagnostic::error(Code::NoValue, span, "this `def` does not end with `return`");
        let help = "end it with `return VALUE`; \
                    for statements that change the state, declare an `action`";
        self.fail(error.help(help))
    }

    /// Brings the parameters of a def or an action into sight, and returns their types.
    fn bind_params(&mut self, params: &'a [Param]) -> Vec<Type> {
        // All types are read first, so that no parameter hides the name of one.
        let types: Vec<Type> = params.iter().map(|param| self.ty(&param.ty)).collect();
        for (param, ty) in params.iter().zip(&types) {
            self.check_param_name(param);
            self.bind(&param.name, ty.clone());
        }
        types
    }

    /// Checks that a parameter that is about to be bound has a name of its own, and is used.
    pub(super) fn check_param_name(&mut self, param: &Param) {
        let name = &param.name;
        if let Some(earlier) = self.local(&name.text) {
            let message = format!("two parameters are called `{}`", name.text);
            let error = Diagnostic::clash(message, self.frame.locals[earlier].span, name.span);
            self.report(error.help("rename one of them"));
        }
        self.findings.expect_use(name, "parameter");
    }
}

/// The error for a call, at `span`, of a def or an action from within itself.
fn recursion(callee: &Name, span: Span) -> Diagnostic {
    let help = "there is no recursion: use `count`, `any` or `first` in a def, \
                or `for`, `repeat` or `while` in a move";
    Diagnostic::error(Code::Recursion, span, format!("`{}` uses itself", callee.text))
        .label("used again here")
        .related(callee.span, "declared here")
        .help(help)
}
