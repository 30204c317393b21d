//! Visits every statement and expression of typed rules.
#![deny(clippy::wildcard_enum_match_arm)]

use super::rules::{Block, Domain, Expr, ExprKind, Rules, Stmt, StmtKind};

/// Any part of a rule.
#[derive(Clone, Copy)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
    Domain(&'a Domain),
}

impl<'a> Node<'a> {
    /// Visits this node and all that is written inside it. Calls are not followed.
    pub fn walk(self, visit: &mut impl FnMut(Node<'a>)) {
        visit(self);
        self.children(&mut |child| child.walk(visit));
    }

    /// Visits the nodes that are directly inside this one, in the order in which they are worked out.
    pub fn children(self, visit: &mut dyn FnMut(Node<'a>)) {
        let mut visitor = ChildVisitor { visit };
        match self {
            Node::Stmt(stmt) => visitor.stmt_children(stmt),
            Node::Expr(expr) => visitor.expr_children(expr),
            Node::Domain(Domain::Members(_)) => {}
            Node::Domain(Domain::On { cell, .. }) => visitor.expr(cell),
            Node::Domain(Domain::Values(set)) => visitor.expr(set),
            Node::Domain(Domain::Toward { domain, dir }) => {
                visitor.domain(domain);
                visitor.expr(dir);
            }
        }
    }
}

/// Hands each child of a node to a function.
struct ChildVisitor<'v, 'a> {
    visit: &'v mut dyn FnMut(Node<'a>),
}

impl<'a> ChildVisitor<'_, 'a> {
    fn expr(&mut self, expr: &'a Expr) {
        (self.visit)(Node::Expr(expr));
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        for expr in exprs {
            self.expr(expr);
        }
    }

    fn block(&mut self, block: &'a Block) {
        for stmt in block {
            (self.visit)(Node::Stmt(stmt));
        }
    }

    fn domain(&mut self, domain: &'a Domain) {
        (self.visit)(Node::Domain(domain));
    }

    fn domains(&mut self, domains: &'a [Domain]) {
        for domain in domains {
            self.domain(domain);
        }
    }

    fn stmt_children(&mut self, stmt: &'a Stmt) {
        use StmtKind::*;
        match &stmt.kind {
            Step { piece, dir, picks, .. } => {
                self.exprs([piece, dir]);
                for pick in picks {
                    self.domain(&pick.domain);
                    self.exprs(&pick.filter);
                }
            }
            Cycle { cells: a, by: b }
            | Jump { piece: a, to: b }
            | Face { piece: a, dir: b }
            | SetSymbol { cell: a, symbol: b }
            | Swap(a, b) => self.exprs([a, b]),
            Rotate { cells, .. } => self.exprs(cells),
            Add { cell, facing, with, .. } => {
                self.expr(cell);
                self.exprs(facing);
                self.exprs(with.iter().map(|given| &given.value));
            }
            AssignEntry { entry, value } | IncludeEntry { entry, member: value, .. } => {
                self.expr(&entry.key);
                self.expr(value);
            }
            Assign { value, .. }
            | Include { member: value, .. }
            | SetLocal { value, .. }
            | Remove(value)
            | Require(value)
            | Let(value)
            | Declare(value) => self.expr(value),
            Try { body, otherwise } => {
                self.block(body);
                self.block(otherwise);
            }
            If { condition, then, otherwise } => {
                self.expr(condition);
                self.block(then);
                self.block(otherwise);
            }
            Together(body) => self.block(body),
            For { domains, filter, body } => {
                self.domains(domains);
                self.exprs(filter);
                self.block(body);
            }
            Repeat { times: head, body } | While { condition: head, body } => {
                self.expr(head);
                self.block(body);
            }
            Break => {}
            Call { args, .. } => self.exprs(args),
        }
    }

    fn expr_children(&mut self, expr: &'a Expr) {
        use ExprKind::*;
        match &expr.kind {
            Constant(_) | Local(_) | Var(_) | Piece(_) | Rows | Cols | Floors | Tiles(_)
            | Covered(_) => {}
            Call { args: parts, .. } | SetOf(parts) | List(_, parts) => self.exprs(parts),
            Do { body, result } => {
                self.block(body);
                self.expr(result);
            }
            Entry(entry) => self.expr(&entry.key),
            Links(from) => self.exprs(from.as_deref()),
            Unary(_, a)
            | Reduce(_, a)
            | LinkField(_, a)
            | Field(_, a)
            | CellsOf(a)
            | PlacesOf(a)
            | SymbolAt(a)
            | Attribute { cell: a, .. }
            | Reach(a)
            | Around(a)
            | Last(a)
            | Size(a) => self.expr(a),
            Binary(_, a, b)
            | And(a, b)
            | Or(a, b)
            | CanStep { piece: a, dir: b }
            | Ray { cell: a, dir: b }
            | Region { seeds: a, condition: b }
            | Range(a, b)
            | Union(a, b)
            | Difference(a, b)
            | In { member: a, set: b }
            | SameSet(a, b) => {
                self.expr(a);
                self.expr(b);
            }
            If { condition, then, otherwise } => {
                self.expr(condition);
                self.expr(then);
                self.expr(otherwise);
            }
            Quantify { domains, body, .. } => {
                self.domains(domains);
                self.expr(body);
            }
            Collect { domains, filter, value } => {
                self.domains(domains);
                self.exprs(filter.as_deref());
                self.expr(value);
            }
        }
    }
}

impl Rules {
    /// Visits every node of every declaration, once, whether or not a move uses it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(Node<'a>)) {
        let mut outermost = ChildVisitor { visit: &mut |node| node.walk(visit) };
        outermost.exprs(self.defs.iter().map(|def| &def.body));
        outermost.exprs(self.moves.iter().filter_map(|rule| rule.cost.as_ref()));
        outermost.exprs(self.lose.iter().map(|lose| &lose.condition));
        outermost.exprs(&self.gates);
        for action in &self.actions {
            outermost.block(&action.body);
        }
        for rule in &self.moves {
            outermost.block(&rule.body);
        }
        for block in &self.after {
            outermost.block(block);
        }
        for domain in self.moves.iter().flat_map(|rule| &rule.params) {
            outermost.domain(domain);
        }
    }
}
