//! Visits the nodes of the normal form.

use super::tree::{
    Barrier, Binding, Domain, Expr, ExprKind, ExprNode, Goal, NormalForm, Pushing, Stmt, StmtKind,
};

/// Any part of a rule.
#[derive(Clone, Copy)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
    Domain(&'a Domain),
}

impl<'a> Node<'a> {
    /// Visits this node, and then all that is inside it. A shared node is visited for each use.
    pub fn walk(self, visit: &mut dyn FnMut(Node<'a>)) {
        visit(self);
        self.children(&mut |child| child.walk(visit));
    }

    /// Visits the nodes that are directly inside this one, in the order in which they are worked out.
    pub fn children(self, visit: &mut dyn FnMut(Node<'a>)) {
        let mut visitor = OperandVisitor { visit };
        match self {
            Node::Stmt(stmt) => visitor.stmt_children(&stmt.kind),
            Node::Expr(expr) => visitor.expr_children(&expr.kind),
            Node::Domain(Domain::Members(_)) => {}
            Node::Domain(Domain::Values(operand) | Domain::On { cell: operand, .. }) => {
                visitor.exprs([operand]);
            }
            Node::Domain(Domain::Toward { domain, dir }) => {
                visitor.domain(domain);
                visitor.exprs([dir]);
            }
        }
    }

    /// How many nodes `walk` visits.
    fn size(self) -> usize {
        if let Node::Expr(expr) = self {
            return expr.size;
        }
        let mut size = 1;
        self.children(&mut |child| size += child.size());
        size
    }
}

impl ExprNode {
    /// The `size` of an expression of this kind.
    pub(super) fn size_of(kind: &ExprKind) -> usize {
        let mut size = 1;
        OperandVisitor { visit: &mut |child| size += child.size() }.expr_children(kind);
        size
    }
}

impl NormalForm {
    /// Visits every node of the rules and of the goal.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        for rule in &self.moves {
            for param in &rule.params {
                Node::Domain(&param.domain).walk(visit);
            }
        }
        for stmt in self.statements() {
            Node::Stmt(stmt).walk(visit);
        }
        let costs = self.moves.iter().filter_map(|rule| rule.cost.as_ref());
        let goal = match &self.goal {
            Goal::Condition(expr) | Goal::Arrive(expr) => Some(expr),
            Goal::Picture => None,
        };
        for expr in costs.chain(&self.lose).chain(goal) {
            Node::Expr(expr).walk(visit);
        }
    }

    /// The outermost statements of every move and `after` block.
    pub fn statements(&self) -> impl Iterator<Item = &Stmt> {
        let of_moves = self.moves.iter().flat_map(|rule| rule.body.iter());
        let of_after = self.after.iter().flat_map(|stretch| stretch.body.iter());
        of_moves.chain(of_after)
    }
}

/// Hands each child of a node to a function.
struct OperandVisitor<'v, 'a> {
    visit: &'v mut dyn FnMut(Node<'a>),
}

impl<'a> OperandVisitor<'_, 'a> {
    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        for expr in exprs {
            (self.visit)(Node::Expr(expr));
        }
    }

    fn args(&mut self, args: &'a [Binding]) {
        self.exprs(args.iter().map(|arg| &arg.value));
    }

    fn block(&mut self, block: &'a [Stmt]) {
        for stmt in block {
            (self.visit)(Node::Stmt(stmt));
        }
    }

    fn domain(&mut self, domain: &'a Domain) {
        (self.visit)(Node::Domain(domain));
    }

    fn barrier(&mut self, barrier: &'a Option<Barrier>) {
        self.exprs(barrier.as_ref().map(|barrier| &barrier.is_shut));
    }

    fn pushing(&mut self, pushing: &'a Pushing) {
        for pick in &pushing.picks {
            self.domain(&pick.each.domain);
            self.exprs(&pick.filter);
        }
        self.barrier(&pushing.barrier);
    }

    fn stmt_children(&mut self, kind: &'a StmtKind) {
        use StmtKind::*;
        match kind {
            Step { piece, dir, pushing, .. } => {
                self.exprs([piece, dir]);
                if let Some(pushing) = pushing {
                    self.pushing(pushing);
                }
            }
            AssignEntry { entry, value } | IncludeEntry { entry, member: value, .. } => {
                self.exprs([&entry.key, value]);
            }
            Jump { piece: a, to: b, .. }
            | Cycle { cells: a, by: b }
            | Face { piece: a, dir: b }
            | SetSymbol { cell: a, symbol: b }
            | Swap(a, b) => self.exprs([a, b]),
            Rotate { cells, .. } => self.exprs(cells),
            Add { cell, facing, with, .. } => {
                self.exprs([cell]);
                self.exprs(facing);
                self.exprs(with.iter().map(|given| &given.value));
            }
            Assign { value, .. }
            | Include { member: value, .. }
            | Remove(value)
            | Require(value) => {
                self.exprs([value]);
            }
            Let(binding) | Declare(binding) | SetLocal(binding) => self.exprs([&binding.value]),
            Try { body, otherwise } => {
                self.block(body);
                self.block(otherwise);
            }
            If { condition, then, otherwise } => {
                self.exprs([condition]);
                self.block(then);
                self.block(otherwise);
            }
            Together(body) => self.block(body),
            For { each, filter, body } => {
                self.domain(&each.domain);
                self.exprs(filter);
                self.block(body);
            }
            Repeat { times: head, body } | While { condition: head, body } => {
                self.exprs([head]);
                self.block(body);
            }
            Break => {}
            With { args, body } => {
                self.args(args);
                self.block(body);
            }
        }
    }

    fn expr_children(&mut self, kind: &'a ExprKind) {
        use ExprKind::*;
        match kind {
            Constant(_) | Local(_) | Var(_) | Piece(_) | Tiles(_) | Covered(_)
            | CoveredByName(_) => {}
            SetOf(operands) | List(_, operands) => self.exprs(operands),
            With { args, body } => {
                self.args(args);
                self.exprs([body]);
            }
            Do { body, result } => {
                self.block(body);
                self.exprs([result]);
            }
            Entry(entry) => self.exprs([&entry.key]),
            Reach { piece, barrier, .. } => {
                self.exprs([piece]);
                self.barrier(barrier);
            }
            Ray { cell, dir, barrier } => {
                self.exprs([cell, dir]);
                self.barrier(barrier);
            }
            Region(region) => self.exprs([&region.seeds, &region.condition]),
            Links(from) => self.exprs(from),
            Unary(_, a)
            | Reduce(_, a)
            | LinkField(_, a)
            | Field(_, a)
            | CellsOf(a)
            | PlacesOf(a)
            | SymbolAt(a)
            | Attribute { cell: a, .. }
            | IsPresent(a)
            | Strict(a)
            | Size(a) => self.exprs([a]),
            Binary(_, a, b)
            | And(a, b)
            | Or(a, b)
            | CanStep { piece: a, dir: b, .. }
            | Way { cell: a, dir: b }
            | Range(a, b)
            | Union(a, b)
            | Difference(a, b)
            | In { member: a, set: b }
            | SameSet(a, b) => self.exprs([a, b]),
            If { condition, then, otherwise } => self.exprs([condition, then, otherwise]),
            Quantify { each, body, .. } => {
                self.domain(&each.domain);
                self.exprs([body]);
            }
            Collect { each, filter, value } => {
                self.domain(&each.domain);
                self.exprs(filter);
                self.exprs([value]);
            }
        }
    }
}
