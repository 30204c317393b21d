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

    /// In the order in which they are worked out.
    pub fn children(self, visit: &mut dyn FnMut(Node<'a>)) {
        match self {
            Node::Domain(Domain::Members(_)) => {}
            Node::Domain(Domain::Values(set)) => visit(Node::Expr(set)),
            Node::Domain(Domain::Toward(parts)) => [Node::Domain(&parts.0), Node::Expr(&parts.1)]
                .into_iter()
                .for_each(visit),
            Node::Stmt(stmt) => stmt_children(stmt, visit),
            Node::Expr(expr) => expr_children(expr, visit),
        }
    }
}

fn stmt_children<'a>(stmt: &'a Stmt, visit: &mut dyn FnMut(Node<'a>)) {
    use StmtKind::*;
    let block = |block: &'a Block| block.iter().map(Node::Stmt);
    match &stmt.kind {
        Step { piece: a, dir: b, .. }
        | Jump { piece: a, to: b }
        | Face { piece: a, dir: b }
        | SetSymbol { cell: a, symbol: b }
        | Swap(a, b) => [a, b].into_iter().map(Node::Expr).for_each(visit),
        Rotate { cells, .. } => cells.iter().map(Node::Expr).for_each(visit),
        Add { cell, facing, .. } => {
            [cell].into_iter().chain(facing).map(Node::Expr).for_each(visit);
        }
        Assign { value, .. }
        | Include { member: value, .. }
        | SetLocal { value, .. }
        | Remove(value)
        | Require(value)
        | Let(value)
        | Declare(value) => visit(Node::Expr(value)),
        Try { body, otherwise } => block(body).chain(block(otherwise)).for_each(visit),
        If { condition, then, otherwise } => {
            visit(Node::Expr(condition));
            block(then).chain(block(otherwise)).for_each(visit);
        }
        For { domain, filter, body } => {
            visit(Node::Domain(domain));
            filter.iter().map(Node::Expr).chain(block(body)).for_each(visit);
        }
        Repeat { times: head, body } | While { condition: head, body } => {
            visit(Node::Expr(head));
            block(body).for_each(visit);
        }
        Break => {}
        Call { args, .. } => args.iter().map(Node::Expr).for_each(visit),
    }
}

fn expr_children<'a>(expr: &'a Expr, visit: &mut dyn FnMut(Node<'a>)) {
    use ExprKind::*;
    match &expr.kind {
        Constant(_) | Local(_) | Var(_) | Piece(_) | Rows | Cols | Floors | Tiles(_)
        | Covered(_) => {}
        Call { args: parts, .. } | SetOf(parts) | List(_, parts) => {
            parts.iter().map(Node::Expr).for_each(visit);
        }
        Do { body, result } => body
            .iter()
            .map(Node::Stmt)
            .chain([Node::Expr(result)])
            .for_each(visit),
        Links(from) => from.iter().for_each(|cell| visit(Node::Expr(cell))),
        Unary(_, a)
        | Reduce(_, a)
        | LinkField(_, a)
        | Field(_, a)
        | CellsOf(a)
        | PlacesOf(a)
        | SymbolAt(a)
        | Attribute { cell: a, .. }
        | Reach(a)
        | Size(a) => visit(Node::Expr(a)),
        Binary(_, a, b)
        | And(a, b)
        | Or(a, b)
        | CanStep { piece: a, dir: b }
        | Range(a, b)
        | Union(a, b)
        | Difference(a, b)
        | In { member: a, set: b }
        | SameSet(a, b) => [a, b].into_iter().for_each(|part| visit(Node::Expr(part))),
        If { condition, then, otherwise } => [condition, then, otherwise]
            .into_iter()
            .for_each(|part| visit(Node::Expr(part))),
        Quantify { domain, body, .. } => {
            visit(Node::Domain(domain));
            visit(Node::Expr(body));
        }
        Collect { domain, filter, value } => {
            visit(Node::Domain(domain));
            filter.iter().chain([value]).for_each(|part| visit(Node::Expr(part)));
        }
    }
}

impl Rules {
    /// Visits every node of every declaration, once, whether or not a move uses it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(Node<'a>)) {
        let costs = self.moves.iter().filter_map(|rule| rule.cost.as_ref());
        let losses = self.lose.iter().map(|lose| &lose.condition);
        let exprs = self.defs.iter().map(|def| &def.body).chain(costs).chain(losses);
        let blocks = (self.actions.iter().map(|action| &action.body))
            .chain(self.moves.iter().map(|rule| &rule.body))
            .chain(&self.after);
        let params = self.moves.iter().flat_map(|rule| &rule.params);
        for node in (exprs.map(Node::Expr))
            .chain(blocks.flatten().map(Node::Stmt))
            .chain(params.map(Node::Domain))
        {
            node.walk(visit);
        }
    }
}
