//! What the rules may do with each piece, followed through locals, defs and actions.
//!
//! This is a part of a level's meaning, and no optimisation: the checker warns by it, and it says
//! what the rules can observe of a piece, which decides the order of a group's members.
#![deny(clippy::wildcard_enum_match_arm)]

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::effects::Use;
use super::rules::{Domain, Expr, ExprKind, Owner, Pick, Rules, Stmt, StmtKind};
use super::value::Type;
use super::walk::Node;
use crate::base::diagnostic::Span;

/// Each different use of each piece or group, with the first place that has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Usage {
    first_uses: HashMap<(Owner, Use), FirstUse>,
    /// Whether a move may run a `together`, in which solid pieces too can share a cell.
    pub has_together: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct FirstUse {
    /// How many other uses were met before it.
    order: usize,
    span: Span,
}

/// The pieces that a value may be, or have as members.
type Owners = SmallVec<[Owner; 2]>;

impl Usage {
    /// `others` are the expressions that are read beside the rules: the goal's, above all.
    pub fn of<'e>(rules: &Rules, others: impl IntoIterator<Item = &'e Expr>) -> Usage {
        let mut follower = Follower { rules, locals: SmallVec::new(), usage: Usage::default() };
        for rule in &rules.moves {
            follower.bind_each(&rule.params);
            follower.operands(&rule.cost);
            follower.block(&rule.body);
            follower.locals.clear();
        }
        for block in &rules.after {
            follower.block(block);
        }
        follower.operands(rules.lose.iter().map(|lose| &lose.condition));
        follower.operands(others);
        // The one local of a gate's condition is `symbol`.
        follower.locals.push(Owners::new());
        follower.operands(&rules.gates);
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
            Node::Domain(Domain::On { group, cell }) => {
                self.expression(cell);
                smallvec![Owner::Group(*group)]
            }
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

    /// Makes a member of each domain the next local.
    fn bind_each(&mut self, domains: &[Domain]) {
        for domain in domains {
            self.bind(Node::Domain(domain));
        }
    }

    /// Ends the scope of the latest locals.
    fn unbind(&mut self, count: usize) {
        self.locals.truncate(self.locals.len() - count);
    }

    fn step(&mut self, stmt: &Stmt, piece: &Expr, dir: &Expr, picks: &[Pick]) {
        let mut moved = self.follow(Node::Expr(piece));
        self.expression(dir);
        moved.extend_from_slice(Node::Stmt(stmt).effects().pushed);
        for pick in picks {
            self.bind(Node::Domain(&pick.domain));
            self.operands(&pick.filter);
            moved.extend(self.locals.pop().unwrap_or_default());
        }
        for owner in moved {
            self.usage.note(owner, Use::Step, stmt.span);
        }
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
            Together(body) => {
                self.usage.has_together = true;
                self.block(body);
            }
            For { domains, filter, body } => {
                self.bind_each(domains);
                self.operands(filter);
                self.block(body);
                self.unbind(domains.len());
            }
            Repeat { times: head, body } | While { condition: head, body } => {
                self.expression(head);
                self.block(body);
            }
            Step { piece, dir, picks, .. } => self.step(stmt, piece, dir, picks),
            Jump { .. }
            | Cycle { .. }
            | AssignEntry { .. }
            | IncludeEntry { .. }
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
            Quantify { domains, body, .. } => {
                self.bind_each(domains);
                self.expression(body);
                // The value of `first` is one of the members.
                let members = self.locals.last().cloned();
                self.unbind(domains.len());
                members.unwrap_or_default()
            }
            Region { seeds, condition } => {
                self.expression(seeds);
                self.locals.extend([Owners::new(), Owners::new()]);
                self.expression(condition);
                self.unbind(2);
                Owners::new()
            }
            // A comprehension holds the cells of pieces, and never the pieces themselves.
            Collect { domains, filter, value } => {
                self.bind_each(domains);
                self.operands(filter.as_deref());
                self.expression(value);
                self.unbind(domains.len());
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
            | Entry(_)
            | Around(_)
            | Ray { .. }
            | Last(_)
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
