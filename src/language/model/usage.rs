//! What the rules may do with each piece, followed through locals, defs and actions.
#![deny(clippy::wildcard_enum_match_arm)]

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::effects::Use;
use super::rules::{Domain, Expr, ExprKind, Owner, Rules, Stmt, StmtKind};
use super::value::Type;
use super::walk::Node;
use crate::base::diagnostic::Span;

/// Each different use, with the first place that has it.
#[derive(Clone, Debug, Default)]
pub struct Usage(HashMap<(Owner, Use), FirstUse>);

#[derive(Clone, Copy, Debug)]
struct FirstUse {
    /// How many other uses were met before it.
    order: usize,
    span: Span,
}

/// The pieces that a value may be, or have as members.
type Owners = SmallVec<[Owner; 2]>;

impl Usage {
    /// `goal` is the goal's expression, if it has one.
    pub fn of(rules: &Rules, goal: Option<&Expr>) -> Usage {
        let mut follower =
            Follower { rules, locals: SmallVec::new(), usage: Usage::of_moves(rules) };
        for block in rules.after.iter() {
            follower.block(block);
        }
        let conditions = rules.lose.iter().map(|lose| &lose.condition).chain(goal);
        for expr in conditions {
            drop(follower.follow(Node::Expr(expr)));
        }
        follower.usage
    }

    /// Of statements that see no locals but their own.
    pub fn of_block(rules: &Rules, block: &[Stmt]) -> Usage {
        let mut follower = Follower { rules, locals: SmallVec::new(), usage: Usage::default() };
        follower.block(block);
        follower.usage
    }

    /// Without the `after` blocks.
    pub fn of_moves(rules: &Rules) -> Usage {
        let mut follower = Follower { rules, locals: SmallVec::new(), usage: Usage::default() };
        for rule in &rules.moves {
            for domain in rule.params.iter() {
                follower.bind(Node::Domain(domain));
            }
            for cost in rule.cost.iter() {
                drop(follower.follow(Node::Expr(cost)));
            }
            follower.block(&rule.body);
            follower.locals.clear();
        }
        follower.usage
    }

    /// The first place where the rules may use any of these in this way.
    pub fn find(&self, owners: &[Option<Owner>], wanted: Use) -> Option<Span> {
        let uses = owners
            .iter()
            .flatten()
            .filter_map(|&owner| self.0.get(&(owner, wanted)));
        uses.min_by_key(|first| first.order).map(|first| first.span)
    }

    fn note(&mut self, owner: Owner, how: Use, span: Span) {
        let order = self.0.len();
        self.0.entry((owner, how)).or_insert(FirstUse { order, span });
    }
}

/// Walks the rules, knowing which pieces each local may be.
struct Follower<'r> {
    rules: &'r Rules,
    /// For each local of the running def, action or move.
    locals: SmallVec<[Owners; 4]>,
    usage: Usage,
}

impl Follower<'_> {
    fn follow(&mut self, node: Node) -> Owners {
        match node {
            Node::Domain(Domain::Members(group)) => smallvec![Owner::Group(*group)],
            Node::Domain(Domain::Toward(parts)) => {
                let owners = self.follow(Node::Domain(&parts.0));
                self.expression(&parts.1);
                owners
            }
            Node::Domain(Domain::Values(expr)) | Node::Expr(expr) => {
                let owners = self.expression(expr);
                if *expr.ty.member() == Type::Piece { owners } else { Owners::new() }
            }
            Node::Stmt(stmt) => {
                self.statement(stmt);
                Owners::new()
            }
        }
    }

    /// Makes a node's value the next local.
    fn bind(&mut self, node: Node) {
        let owners = self.follow(node);
        self.locals.push(owners);
    }

    fn block(&mut self, block: &[Stmt]) {
        let outer = self.locals.len();
        for stmt in block.iter() {
            self.statement(stmt);
        }
        self.locals.truncate(outer);
    }

    /// For a node that binds no local. Its value may be any piece that its operands, or else
    /// what it calls, may be.
    fn by_effects(&mut self, node: Node, span: Span) -> Owners {
        let effects = node.effects();
        let mut operands = SmallVec::new();
        node.children(&mut |child| {
            let owners = self.follow(child);
            if let (Some((piece, how)), Node::Expr(operand)) = (effects.piece, child)
                && std::ptr::eq(piece, operand)
            {
                for &owner in owners.iter() {
                    self.usage.note(owner, how, span);
                }
            }
            operands.push(owners);
        });
        for &owner in effects.pushed.iter() {
            self.usage.note(owner, Use::Step, span);
        }
        if let Some(group) = effects.grown {
            self.usage.note(Owner::Group(group), Use::Add, span);
        }
        if let Some(callee) = effects.calls {
            let caller = std::mem::replace(&mut self.locals, std::mem::take(&mut operands));
            self.rules
                .visit_callee(callee, &mut |part| operands.push(self.follow(part)));
            self.locals = caller;
        }
        let mut owners = Owners::new();
        for owner in operands.into_iter().flatten() {
            owners.extend((!owners.contains(&owner)).then_some(owner));
        }
        owners
    }

    fn statement(&mut self, stmt: &Stmt) {
        use StmtKind::*;
        match &stmt.kind {
            Let(value) | Declare(value) => self.bind(Node::Expr(value)),
            Try { body, otherwise } => {
                self.block(body);
                self.block(otherwise);
            }
            If { condition, then, otherwise } => {
                self.expression(condition);
                self.block(then);
                self.block(otherwise);
            }
            For { domain, filter, body } => {
                self.bind(Node::Domain(domain));
                for filter in filter.iter() {
                    drop(self.expression(filter));
                }
                self.block(body);
                self.locals.pop();
            }
            Repeat { times: head, body } | While { condition: head, body } => {
                self.expression(head);
                self.block(body);
            }
            Step { .. }
            | Jump { .. }
            | Face { .. }
            | Rotate { .. }
            | SetSymbol { .. }
            | Swap(..)
            | Remove(_)
            | Add { .. }
            | SetLocal { .. }
            | Assign { .. }
            | Include { .. }
            | Require(_)
            | Break
            | Call { .. } => {
                self.by_effects(Node::Stmt(stmt), stmt.span);
            }
        }
    }

    fn expression(&mut self, expr: &Expr) -> Owners {
        use ExprKind::*;
        match &expr.kind {
            Piece(piece) => smallvec![Owner::Single(*piece)],
            Local(index) => self.locals[*index].clone(),
            Quantify { domain, body, .. } => {
                self.bind(Node::Domain(domain));
                self.expression(body);
                self.locals.pop().unwrap_or_default()
            }
            // It holds the cells of any pieces.
            Collect { domain, filter, value } => {
                self.bind(Node::Domain(domain));
                for part in filter.iter().chain([value]) {
                    drop(self.expression(part));
                }
                self.locals.pop();
                Owners::new()
            }
            Do { body, result } => {
                let outer = self.locals.len();
                for stmt in body.iter() {
                    self.statement(stmt);
                }
                let owners = self.expression(result);
                self.locals.truncate(outer);
                owners
            }
            Constant(_)
            | Var(_)
            | Rows
            | Cols
            | Floors
            | Tiles(_)
            | Reduce(..)
            | List(..)
            | Links(_)
            | LinkField(..)
            | Covered(_)
            | Call { .. }
            | Unary(..)
            | Binary(..)
            | And(..)
            | Or(..)
            | If { .. }
            | Field(..)
            | CellsOf(_)
            | PlacesOf(_)
            | SymbolAt(_)
            | Attribute { .. }
            | CanStep { .. }
            | Reach(_)
            | SetOf(_)
            | Range(..)
            | Union(..)
            | Difference(..)
            | In { .. }
            | SameSet(..)
            | Size(_) => self.by_effects(Node::Expr(expr), expr.span),
        }
    }
}
