//! What the rules may do with each piece, followed through locals, defs and actions.
//!
//! This is a part of a level's meaning, and no optimisation: the checker warns by it, and it says
//! what the rules can observe of a piece, which decides the order of a group's members.
#![deny(clippy::wildcard_enum_match_arm)]

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::effects::Use;
use super::rules::{Domain, Expr, ExprKind, Owner, Rules, Stmt, StmtKind};
use super::value::Type;
use super::walk::Node;
use crate::base::diagnostic::Span;

/// Each different use of each piece or group, with the first place that has it.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    first_uses: HashMap<(Owner, Use), FirstUse>,
}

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
        let mut follower = Follower { rules, locals: SmallVec::new(), usage: Usage::default() };
        for rule in &rules.moves {
            for domain in &rule.params {
                follower.bind(Node::Domain(domain));
            }
            follower.operands(&rule.cost);
            follower.block(&rule.body);
            follower.locals.clear();
        }
        for block in &rules.after {
            follower.block(block);
        }
        follower.operands(rules.lose.iter().map(|lose| &lose.condition));
        follower.operands(goal);
        follower.usage
    }

    /// The first place where the rules may use any of these in this way.
    pub fn find(&self, owners: &[Option<Owner>], wanted: Use) -> Option<Span> {
        let owners = owners.iter().flatten();
        let uses = owners.filter_map(|&owner| self.first_uses.get(&(owner, wanted)));
        uses.min_by_key(|first| first.order).map(|first| first.span)
    }

    fn note(&mut self, owner: Owner, how: Use, span: Span) {
        let order = self.first_uses.len();
        self.first_uses
            .entry((owner, how))
            .or_insert(FirstUse { order, span });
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
    /// Notes the uses in a node, and returns the pieces that its value may be.
    fn follow(&mut self, node: Node) -> Owners {
        match node {
            Node::Domain(Domain::Members(group)) => smallvec![Owner::Group(*group)],
            Node::Domain(Domain::Toward { domain, dir }) => {
                let owners = self.follow(Node::Domain(domain));
                self.expression(dir);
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

    /// Notes the uses in expressions whose values are no pieces.
    fn operands<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        for expr in exprs {
            self.expression(expr);
        }
    }

    /// Makes a node's value the next local.
    fn bind(&mut self, node: Node) {
        let owners = self.follow(node);
        self.locals.push(owners);
    }

    fn block(&mut self, block: &[Stmt]) {
        let outer = self.locals.len();
        for stmt in block {
            self.statement(stmt);
        }
        self.locals.truncate(outer);
    }

    /// Follows a node that binds no local. Its value may be any piece that its operands may be, or
    /// if it is a call, any that the callee may give.
    fn by_effects(&mut self, node: Node, span: Span) -> Owners {
        let effects = node.effects();
        let mut operands: SmallVec<[Owners; 4]> = SmallVec::new();
        node.children(&mut |child| {
            let owners = self.follow(child);
            if let Some(how) = effects.of_first_operand
                && operands.is_empty()
            {
                for &owner in &owners {
                    self.usage.note(owner, how, span);
                }
            }
            operands.push(owners);
        });
        for &owner in effects.pushed {
            self.usage.note(owner, Use::Step, span);
        }
        if let Some(group) = effects.grown {
            self.usage.note(Owner::Group(group), Use::Add, span);
        }
        if let Some(callee) = effects.calls {
            // The operands are the arguments, and so the first locals of the callee.
            let caller = std::mem::replace(&mut self.locals, std::mem::take(&mut operands));
            let rules = self.rules;
            rules.visit_callee(callee, &mut |part| operands.push(self.follow(part)));
            self.locals = caller;
        }
        let mut owners = Owners::new();
        for owner in operands.into_iter().flatten() {
            if !owners.contains(&owner) {
                owners.push(owner);
            }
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
                self.operands(filter);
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
                // The value of `first` is one of the members.
                self.locals.pop().unwrap_or_default()
            }
            // A comprehension holds the cells of pieces, and never the pieces themselves.
            Collect { domain, filter, value } => {
                self.bind(Node::Domain(domain));
                self.operands(filter.as_deref());
                self.expression(value);
                self.locals.pop();
                Owners::new()
            }
            Do { body, result } => {
                let outer = self.locals.len();
                for stmt in body {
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
