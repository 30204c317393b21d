//! Types defs, actions and moves, and bounds how far calls may expand.

use super::collection::list_op;
use super::node::{poison, value_of};
use super::scope::name;
use super::typer::{Extent, MAX_EXPANDED_DEPTH, OnDemand, Signature, Stage, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::language::check::mention::NameKind;
use crate::language::eval::MAX_CHOICES;
use crate::language::model::{
    Domain, Expr, ExprKind, ListOp, MoveRule, Name, Node, Scalar, Stmt, StmtKind, Type, Value,
};
use crate::language::syntax::ast::{self, Decl, DeclKind, Param};

/// How many expressions and statements a rule may have, with every call written out.
const MAX_EXPANDED_SIZE: u64 = 1_000_000;

impl<'a> Typer<'a> {
    pub fn call_def(&mut self, def: usize, args: &'a [ast::Expr], span: Span) -> Expr {
        self.type_def(def);
        let stage = self.defs[def].stage.clone();
        let declared = self.rules.defs[def].name.clone();
        match self.call_arguments(stage, &declared, args, span) {
            Some((args, ty)) => Expr { kind: ExprKind::Call { def, args }, ty, span },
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
        let stage = self.actions[action].stage.clone();
        let declared = self.rules.actions[action].name.clone();
        self.call_arguments(stage, &declared, args, span)
            .map(|(args, _)| StmtKind::Call { action, args })
    }

    fn call_arguments(
        &mut self,
        callee: Stage<Signature>,
        declared: &Name,
        args: &'a [ast::Expr],
        span: Span,
    ) -> Option<(Vec<Expr>, Type)> {
        let Stage::Done(signature) = callee else {
            self.report(
                Diagnostic::error(Code::Recursion, span, format!("`{}` uses itself", declared.text))
                    .label("used again here")
                    .related(declared.span, "declared here")
                    .help("there is no recursion: use `count`, `any` or `first` in a def, or `for`, `repeat` or `while` in a move"),
            );
            return None;
        };
        let args =
            self.arguments(&declared.text, args, &signature.params, span, Some(declared.span))?;
        Some((args, signature.result))
    }

    pub fn type_def(&mut self, def: usize) {
        let OnDemand { written, stage: Stage::Waiting } = self.defs[def] else { return };
        let DeclKind::Def { name, params, body } = &written.kind else { return };
        self.defs[def].stage = Stage::Running;
        let body = self.gathered.values.get(name.text.as_str()).copied().unwrap_or(body);
        let (params, body) =
            self.in_new_frame(|typer| (typer.typed_params(params), typer.expr(body)));
        let (extent, body) = match self.measure(name.span, [Node::Expr(&body)]) {
            Some(extent) => (extent, body),
            None => (Extent::default(), poison(body.span)),
        };
        self.defs[def].stage = Stage::Done(Signature { params, result: body.ty.clone(), extent });
        self.rules.defs[def].body = body;
    }

    /// The statements of a def, the last of which is its `return`. `span` is the def's name.
    pub fn def_block(&mut self, block: &'a ast::Block, span: Span) -> Expr {
        let outer = self.frame.locals.len();
        let is_return = |stmt: &&ast::Stmt| matches!(stmt.kind, ast::StmtKind::Return(_));
        self.frame.is_def = true;
        let last = block.last().filter(is_return);
        let mut body = self.statements(&block[..block.len() - usize::from(last.is_some())]);
        let result = match last {
        Some(ast::Stmt { kind: ast::StmtKind::Return(value), span, because }) => {
            // As one more local, the result can have a `because` like any statement.
            let value = self.expr(value);
            let result = Expr { kind: ExprKind::Local(self.frame.locals.len()), ty: value.ty.clone(), span: *span };
            body.push(Stmt { kind: StmtKind::Let(value), span: *span, because: self.reason(because) });
            result
        }
        _ if self.findings.failed => poison(span),
        _ => self.fail(
            Diagnostic::error(Code::NoValue, span, "this `def` does not end with `return`")
                .help("end it with `return VALUE`; for statements that change the state, declare an `action`"),
        ),
    };
        self.frame.locals.truncate(outer);
        Expr { ty: result.ty.clone(), kind: ExprKind::Do { body, result: Box::new(result) }, span }
    }

    pub fn type_action(&mut self, action: usize) {
        let OnDemand { written, stage: Stage::Waiting } = self.actions[action] else { return };
        let DeclKind::Action { name, params, body } = &written.kind else { return };
        self.actions[action].stage = Stage::Running;
        let (params, body) =
            self.in_new_frame(|typer| (typer.typed_params(params), typer.block(body)));
        let extent = self.measure(name.span, body.iter().map(Node::Stmt));
        self.actions[action].stage = Stage::Done(Signature {
            params,
            result: Type::Never,
            extent: extent.unwrap_or_default(),
        });
        self.rules.actions[action].body = if extent.is_some() { body } else { Vec::new() };
    }

    fn typed_params(&mut self, params: &'a [Param]) -> Vec<Type> {
        let types: Vec<Type> = params.iter().map(|param| self.ty(&param.ty)).collect();
        for (param, ty) in params.iter().zip(&types) {
            self.bind_param(param, ty.clone());
        }
        types
    }

    fn bind_param(&mut self, param: &'a Param, ty: Type) {
        let name = &param.name;
        if let Some(earlier) = self.local(&name.text) {
            let error = Diagnostic::clash(
                format!("two parameters are called `{}`", name.text),
                self.frame.locals[earlier].span,
                name.span,
            );
            self.report(error.help("rename one of them"));
        }
        self.bind(name, ty);
        self.findings.expect_use(name, "parameter");
    }

    pub fn move_rule(&mut self, decl: &'a Decl) -> Option<MoveRule> {
        let DeclKind::Move { name: word, params, cost, body } = &decl.kind else { return None };
        self.mention(word.span, NameKind::Move, word.span, None);
        if let Some(extra) = params.get(MAX_EXPANDED_DEPTH) {
            self.too_deep(extra.name.span);
            return None;
        }
        let rule = self.in_new_frame(|typer| MoveRule {
            name: name(word),
            params: params.iter().map(|param| typer.move_param(param)).collect(),
            cost: cost.as_ref().map(|cost| typer.typed(cost, &Type::Int)),
            body: typer.block(body),
        });
        let parts = rule
            .params
            .iter()
            .map(Node::Domain)
            .chain(rule.cost.iter().map(Node::Expr));
        self.measure(word.span, parts.chain(rule.body.iter().map(Node::Stmt)))?;

        if let Some((Scalar::Int(cost @ ..0), span)) =
            rule.cost.as_ref().and_then(|cost| Some((value_of(cost)?, cost.span)))
        {
            let error = Diagnostic::error(
                Code::BadCost,
                span,
                format!("this cost is {cost}, and a cost cannot be negative"),
            );
            self.report(error.help("write 0 or more"));
        }
        let sizes = rule.params.iter().map_while(|domain| match domain {
            Domain::Values(Expr { kind: ExprKind::Constant(Value::Set(set)), .. }) => {
                Some(set.len())
            }
            _ => None,
        });
        if sizes.fold(1, u64::saturating_mul) > MAX_CHOICES {
            let span = params[0].ty.span.to(params[params.len() - 1].ty.span);
            let message = format!(
                "`{}` gives more than {} moves from one state",
                word.text,
                grouped(MAX_CHOICES)
            );
            let help =
                "give the parameters smaller domains, or split the move into several in a row";
            self.report(Diagnostic::error(Code::TooManyMoves, span, message).help(help));
        }
        Some(rule)
    }

    fn move_param(&mut self, param: &'a Param) -> Domain {
        let (domain, member) = self.domain(&param.ty.base);
        if param.ty.of.is_some() {
            let message = "a move's parameter cannot be a set or a list";
            let error = Diagnostic::error(Code::WrongType, param.ty.span, message);
            self.report(
                error.help("choose one member in each move, and collect them in a variable"),
            );
        }
        self.bind_param(param, if param.ty.of.is_some() { Type::Never } else { member.clone() });
        self.note_domain(&domain);
        match domain {
            Domain::Values(list) if list.ty.is_list() => {
                let span = list.span;
                Domain::Values(list_op(ListOp::Distinct, vec![list], Type::set_of(member), span))
            }
            domain => domain,
        }
    }

    /// Whether something may be kept: later stages walk it with its calls written out.
    pub fn is_within_bounds<'n>(
        &mut self,
        span: Span,
        nodes: impl IntoIterator<Item = Node<'n>>,
    ) -> bool {
        self.measure(span, nodes).is_some()
    }

    /// `None`, with an error, if it is too deep or too large.
    fn measure<'n>(
        &mut self,
        span: Span,
        nodes: impl IntoIterator<Item = Node<'n>>,
    ) -> Option<Extent> {
        let mut extent = Extent::default();
        for node in nodes {
            extent.add(self.extent(node));
        }
        if extent.depth > MAX_EXPANDED_DEPTH {
            self.too_deep(span);
        } else if extent.size > MAX_EXPANDED_SIZE {
            let message = format!(
                "with its calls written out, this has more than {} parts",
                grouped(MAX_EXPANDED_SIZE)
            );
            let help = "each use of a def or action repeats it; pass a value as a parameter, or name it with `let`";
            self.report(Diagnostic::error(Code::TooLarge, span, message).help(help));
        } else {
            return Some(extent);
        }
        None
    }

    fn extent(&self, node: Node) -> Extent {
        let mut extent = Extent::default();
        node.children(&mut |child| extent.add(self.extent(child)));
        let callee = match node {
            Node::Expr(Expr { kind: ExprKind::Call { def, .. }, .. }) => {
                Some(&self.defs[*def].stage)
            }
            Node::Stmt(Stmt { kind: StmtKind::Call { action, .. }, .. }) => {
                Some(&self.actions[*action].stage)
            }
            _ => None,
        };
        if let Some(Stage::Done(signature)) = callee {
            extent.add(signature.extent);
        }
        Extent { size: extent.size + 1, depth: extent.depth + 1 }
    }
}
