//! What the rules may do with each piece, followed through locals, defs and actions.

use smallvec::{SmallVec, smallvec};

use super::level::{BodyId, Goal, Level};
use super::rules::{Domain, Expr, ExprKind, Field, Quantifier, Rules, Stmt, StmtKind};
use super::value::Type;
use super::walk::Node;
use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Single(usize),
    Group(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    ReadHeading,
    ReadName,
    /// `can_step`.
    TryStep,
    Step,
    Jump,
    Face,
}

/// Each different use, with the first place that has it.
#[derive(Clone, Debug, Default)]
pub struct Usage(SmallVec<[(Owner, Use, Span); 4]>);

type Owners = SmallVec<[Owner; 2]>;

impl Usage {
    pub fn of(rules: &Rules, goal: &Goal) -> Usage {
        let mut tracer = Tracer { rules, locals: Vec::new(), usage: Usage::default() };
        for rule in &rules.moves {
            for domain in &rule.params {
                let owners = tracer.node(Node::Domain(domain));
                tracer.locals.push(owners);
            }
            rule.cost.iter().for_each(|cost| drop(tracer.expr(cost)));
            tracer.block(&rule.body);
            tracer.locals.clear();
        }
        rules.after.iter().for_each(|block| tracer.block(block));
        rules.lose.iter().for_each(|condition| drop(tracer.expr(condition)));
        if let Goal::Condition(expr) | Goal::Arrive(expr) = goal {
            tracer.expr(expr);
        }
        tracer.usage
    }

    /// Where the rules may use a piece in this way.
    pub fn find(&self, level: &Level, body: BodyId, wanted: Use) -> Option<Span> {
        let owns = |owner| {
            owner == Owner::Single(body)
                || level.bodies[body].group.map(Owner::Group) == Some(owner)
        };
        self.0
            .iter()
            .find(|&&(owner, how, _)| how == wanted && owns(owner))
            .map(|&(_, _, span)| span)
    }
}

struct Tracer<'r> {
    rules: &'r Rules,
    /// The pieces that each local of the running def, action or move may be.
    locals: Vec<Owners>,
    usage: Usage,
}

impl Tracer<'_> {
    fn note(&mut self, piece: &Expr, how: Use, span: Span) {
        for owner in self.expr(piece) {
            if !self.usage.0.iter().any(|known| (known.0, known.1) == (owner, how)) {
                self.usage.0.push((owner, how, span));
            }
        }
    }

    fn node(&mut self, node: Node) -> Owners {
        match node {
            Node::Domain(Domain::Members(group)) => smallvec![Owner::Group(*group)],
            Node::Domain(Domain::Values(expr)) | Node::Expr(expr) => self.expr(expr),
            Node::Stmt(stmt) => {
                self.statement(stmt);
                Owners::new()
            }
        }
    }

    fn block(&mut self, block: &[Stmt]) {
        let outer = self.locals.len();
        block.iter().for_each(|stmt| self.statement(stmt));
        self.locals.truncate(outer);
    }

    fn called<T>(&mut self, args: &[Expr], body: impl FnOnce(&mut Self) -> T) -> T {
        let args = args.iter().map(|arg| self.expr(arg)).collect();
        let caller = std::mem::replace(&mut self.locals, args);
        let result = body(self);
        self.locals = caller;
        result
    }

    fn statement(&mut self, stmt: &Stmt) {
        let mut moved = |piece, how, value| {
            self.note(piece, how, stmt.span);
            self.expr(value);
        };
        match &stmt.kind {
            StmtKind::Step { piece, dir } => moved(piece, Use::Step, dir),
            StmtKind::Jump { piece, to } => moved(piece, Use::Jump, to),
            StmtKind::Face { piece, dir } => moved(piece, Use::Face, dir),
            StmtKind::Let(value) => {
                let owners = self.expr(value);
                self.locals.push(owners);
            }
            StmtKind::If { condition, then, otherwise } => {
                self.expr(condition);
                self.block(then);
                self.block(otherwise);
            }
            StmtKind::For { domain, filter, body } => {
                let owners = self.node(Node::Domain(domain));
                self.locals.push(owners);
                filter.iter().for_each(|filter| drop(self.expr(filter)));
                self.block(body);
                self.locals.pop();
            }
            StmtKind::Repeat { times: head, body } | StmtKind::While { condition: head, body } => {
                self.expr(head);
                self.block(body);
            }
            StmtKind::Call { action, args } => {
                self.called(args, |tracer| tracer.block(&tracer.rules.actions[*action].body))
            }
            _ => Node::Stmt(stmt).children(&mut |child| drop(self.node(child))),
        }
    }

    fn expr(&mut self, expr: &Expr) -> Owners {
        let mut owners = Owners::new();
        match &expr.kind {
            ExprKind::Piece(piece) => owners.push(Owner::Single(*piece)),
            ExprKind::Local(index) => owners.clone_from(&self.locals[*index]),
            ExprKind::Call { def, args } => {
                owners = self.called(args, |tracer| tracer.expr(&tracer.rules.defs[*def].body))
            }
            ExprKind::Field(Field::Heading, piece) => self.note(piece, Use::ReadHeading, expr.span),
            ExprKind::Field(Field::Name, piece) => self.note(piece, Use::ReadName, expr.span),
            ExprKind::CanStep { piece, dir } => {
                self.note(piece, Use::TryStep, expr.span);
                self.expr(dir);
            }
            ExprKind::Quantify { quantifier, domain, condition } => {
                let members = self.node(Node::Domain(domain));
                self.locals.push(members);
                self.expr(condition);
                owners.extend(
                    self.locals
                        .pop()
                        .filter(|_| *quantifier == Quantifier::First)
                        .unwrap_or_default(),
                );
            }
            _ => Node::Expr(expr).children(&mut |child| {
                for owner in self.node(child) {
                    if *expr.ty.member() == Type::Piece && !owners.contains(&owner) {
                        owners.push(owner);
                    }
                }
            }),
        }
        owners
    }
}
