//! Types defs, actions and moves, and bounds how far calls may expand.

use super::operator::value_of;
use super::scope::{Progress, Typer, name, poison};
use crate::check::findings::clash;
use crate::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::eval::MAX_CHOICES;
use crate::model::{
    Domain, Expr, ExprKind, MoveRule, Name, Node, Scalar, Stmt, StmtKind, Type, Value,
};
use crate::syntax::ast::{self, Decl, DeclKind, Param};

/// With every call written out: how many expressions and statements, and how deep.
const MAX_EXPANDED_SIZE: u64 = 1_000_000;
pub const MAX_EXPANDED_DEPTH: usize = 400;

#[derive(Clone)]
pub struct Signature {
    params: Vec<Type>,
    result: Type,
    extent: Extent,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    size: u64,
    depth: usize,
}

impl<'a> Typer<'a> {
    pub fn call_def(&mut self, def: usize, args: &'a [ast::Expr], span: Span) -> Expr {
        self.type_def(def);
        let (progress, declared) = (self.defs[def].1.clone(), self.rules.defs[def].name.clone());
        match self.call_arguments(progress, &declared, args, span) {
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
        let (progress, declared) =
            (self.actions[action].1.clone(), self.rules.actions[action].name.clone());
        self.call_arguments(progress, &declared, args, span)
            .map(|(args, _)| StmtKind::Call { action, args })
    }

    fn call_arguments(
        &mut self,
        callee: Progress<Signature>,
        declared: &Name,
        args: &'a [ast::Expr],
        span: Span,
    ) -> Option<(Vec<Expr>, Type)> {
        let Progress::Done(signature) = callee else {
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
        let (Decl { kind: DeclKind::Def { name, params, body }, .. }, Progress::Waiting) =
            self.defs[def]
        else {
            return;
        };
        self.defs[def].1 = Progress::Running;
        let body = self.gathered.values.get(name.text.as_str()).copied().unwrap_or(body);
        let (params, body) =
            self.in_new_frame(|typer| (typer.typed_params(params), typer.expr(body)));
        let (extent, body) = match self.within_bounds(name.span, [Node::Expr(&body)]) {
            Some(extent) => (extent, body),
            None => (Extent::default(), poison(body.span)),
        };
        self.defs[def].1 = Progress::Done(Signature { params, result: body.ty.clone(), extent });
        self.rules.defs[def].body = body;
    }

    pub fn type_action(&mut self, action: usize) {
        let (Decl { kind: DeclKind::Action { name, params, body }, .. }, Progress::Waiting) =
            self.actions[action]
        else {
            return;
        };
        self.actions[action].1 = Progress::Running;
        let (params, body) =
            self.in_new_frame(|typer| (typer.typed_params(params), typer.block(body)));
        let extent = self.within_bounds(name.span, body.iter().map(Node::Stmt));
        self.actions[action].1 = Progress::Done(Signature {
            params,
            result: Type::Never,
            extent: extent.unwrap_or_default(),
        });
        self.rules.actions[action].body = if extent.is_some() { body } else { Vec::new() };
    }

    fn typed_params(&mut self, params: &'a [Param]) -> Vec<Type> {
        let types: Vec<Type> = params.iter().map(|param| self.ty(&param.ty)).collect();
        params.iter().zip(&types).for_each(|(param, ty)| self.bind_param(param, ty.clone()));
        types
    }

    fn bind_param(&mut self, param: &'a Param, ty: Type) {
        let name = &param.name;
        if let Some(earlier) = self.local(&name.text) {
            let error = clash(
                format!("two parameters are called `{}`", name.text),
                self.frame.locals[earlier].span,
                name.span,
            );
            self.report(error.help("rename one of them"));
        }
        self.bind(name, ty);
        self.expect_use(name, "parameter");
    }

    pub fn move_rule(&mut self, decl: &'a Decl) -> Option<MoveRule> {
        let DeclKind::Move { name: word, params, cost, body } = &decl.kind else { return None };
        self.findings.mention(word.span, word.span, || format!("move `{}`", word.text));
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
        let parts = rule.params.iter().map(Node::Domain).chain(rule.cost.iter().map(Node::Expr));
        self.within_bounds(word.span, parts.chain(rule.body.iter().map(Node::Stmt)))?;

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
        if param.ty.set_of {
            let error = Diagnostic::error(
                Code::WrongType,
                param.ty.span,
                "a move's parameter cannot be a set",
            );
            self.report(
                error.help("choose one member in each move, and collect them in a variable"),
            );
        }
        self.bind_param(param, if param.ty.set_of { Type::Never } else { member });
        domain
    }

    /// Whether something may be kept: later stages walk it with its calls written out.
    pub fn fits<'n>(&mut self, span: Span, nodes: impl IntoIterator<Item = Node<'n>>) -> bool {
        self.within_bounds(span, nodes).is_some()
    }

    fn within_bounds<'n>(
        &mut self,
        span: Span,
        nodes: impl IntoIterator<Item = Node<'n>>,
    ) -> Option<Extent> {
        let mut extent = Extent::default();
        nodes.into_iter().for_each(|node| extent.add(self.extent(node)));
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
            Node::Expr(Expr { kind: ExprKind::Call { def, .. }, .. }) => Some(&self.defs[*def].1),
            Node::Stmt(Stmt { kind: StmtKind::Call { action, .. }, .. }) => {
                Some(&self.actions[*action].1)
            }
            _ => None,
        };
        if let Some(Progress::Done(signature)) = callee {
            extent.add(signature.extent);
        }
        Extent { size: extent.size + 1, depth: extent.depth + 1 }
    }

    pub fn too_deep(&mut self, span: Span) -> Expr {
        let message = format!(
            "with its calls written out, this is nested more than {MAX_EXPANDED_DEPTH} deep"
        );
        self.fail(
            Diagnostic::error(Code::TooDeep, span, message)
                .help("shorten the chain of defs and actions that use each other"),
        )
    }
}

impl Extent {
    fn add(&mut self, other: Extent) {
        *self = Extent { size: self.size + other.size, depth: self.depth.max(other.depth) };
    }
}
