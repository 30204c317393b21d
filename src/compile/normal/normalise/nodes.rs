//! Makes nodes: those that stand for written ones, and the small ones in which a form is written out.

use std::sync::Arc;

use super::normaliser::Normaliser;
use crate::compile::normal::fold::fold;
use crate::compile::normal::tree::{
    Binder, Binding, Block, Domain, Expr, ExprKind, ExprNode, LocalId, Stmt, StmtKind,
};
use crate::language::model::{
    Binary, Field, Quantifier, Reduction, Scalar, Set, Type, Unary, Value,
};

impl Normaliser<'_> {
    /// An expression, folded if it can be.
    pub(super) fn node(&mut self, kind: ExprKind, ty: Type) -> Expr {
        let kind = fold(&kind, &self.level.board.topology).unwrap_or(kind);
        let size = ExprNode::size_of(&kind);
        Arc::new(ExprNode { id: self.new_id(), kind, ty, size })
    }

    pub(super) fn stmt(&mut self, kind: StmtKind) -> Stmt {
        Stmt { id: self.new_id(), kind }
    }

    /// One statement as a block.
    pub(super) fn only(&mut self, kind: StmtKind) -> Block {
        [self.stmt(kind)].into()
    }

    /// A block as one statement. A `Break` passes through it.
    pub(super) fn plain_block(&mut self, block: Block) -> StmtKind {
        StmtKind::If { condition: self.truth(true), then: block, otherwise: [].into() }
    }

    pub(super) fn if_then(&mut self, condition: Expr, then: Block) -> Stmt {
        self.stmt(StmtKind::If { condition, then, otherwise: [].into() })
    }

    pub(super) fn constant(&mut self, value: Scalar, ty: Type) -> Expr {
        self.node(ExprKind::Constant(Value::Scalar(value)), ty)
    }

    pub(super) fn truth(&mut self, truth: bool) -> Expr {
        self.constant(Scalar::Bool(truth), Type::Bool)
    }

    pub(super) fn constant_set(&mut self, set: Set, member: Type) -> Expr {
        self.node(ExprKind::Constant(Value::Set(set)), Type::set_of(member))
    }

    /// An expression that gives a set of cells.
    pub(super) fn cells(&mut self, kind: ExprKind) -> Expr {
        self.node(kind, Type::set_of(Type::Cell))
    }

    pub(super) fn local(&mut self, local: LocalId, ty: Type) -> Expr {
        self.node(ExprKind::Local(local), ty)
    }

    /// An expression that may be read many times in place of `value`. Unless that is a leaf, it is a
    /// new local, whose `Let` joins `lets`.
    pub(super) fn named(&mut self, value: Expr, lets: &mut Vec<Stmt>) -> Expr {
        if matches!(value.kind, ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Piece(_)) {
            return value;
        }
        let local = self.new_local();
        let ty = value.ty.clone();
        lets.push(self.stmt(StmtKind::Let(Binding { local, value })));
        self.local(local, ty)
    }

    /// An expression that is read after some statements, if there are any.
    pub(super) fn after_lets(&mut self, lets: Vec<Stmt>, result: Expr) -> ExprKind {
        match result.kind_for_parent() {
            Some(kind) if lets.is_empty() => kind,
            _ => ExprKind::Do { body: lets.into(), result },
        }
    }

    pub(super) fn not(&mut self, condition: Expr) -> Expr {
        self.node(ExprKind::Unary(Unary::Not, condition), Type::Bool)
    }

    pub(super) fn and(&mut self, a: Expr, b: Expr) -> Expr {
        self.node(ExprKind::And(a, b), Type::Bool)
    }

    pub(super) fn equal(&mut self, a: Expr, b: Expr) -> Expr {
        self.node(ExprKind::Binary(Binary::Equal, a, b), Type::Bool)
    }

    pub(super) fn is_in(&mut self, member: Expr, set: Expr) -> Expr {
        self.node(ExprKind::In { member, set }, Type::Bool)
    }

    pub(super) fn any_of(&mut self, conditions: &[Expr]) -> Expr {
        self.joined(conditions, ExprKind::Or)
            .unwrap_or_else(|| self.truth(false))
    }

    pub(super) fn all_of(&mut self, conditions: &[Expr]) -> Expr {
        self.joined(conditions, ExprKind::And)
            .unwrap_or_else(|| self.truth(true))
    }

    pub(super) fn union_of_cells(&mut self, sets: &[Expr]) -> Expr {
        self.joined(sets, ExprKind::Union)
            .unwrap_or_else(|| self.constant_set(Set::EMPTY, Type::Cell))
    }

    /// Joins some operands in order. The tree is balanced, since walks recurse and there may be many.
    fn joined(&mut self, operands: &[Expr], join: fn(Expr, Expr) -> ExprKind) -> Option<Expr> {
        if operands.len() <= 1 {
            return operands.first().cloned();
        }
        let (left, right) = operands.split_at(operands.len() / 2);
        let kind = join(self.joined(left, join)?, self.joined(right, join)?);
        Some(self.node(kind, operands[0].ty.clone()))
    }

    /// Whether a test holds for any of a set of cells.
    pub(super) fn any_cell(
        &mut self,
        cells: Expr,
        test: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let each = Binder { local: self.new_local(), domain: Domain::Values(cells) };
        let cell = self.local(each.local, Type::Cell);
        let body = test(self, cell);
        self.node(ExprKind::Quantify { quantifier: Quantifier::Any, each, body }, Type::Bool)
    }

    pub(super) fn cell_of(&mut self, piece: Expr) -> Expr {
        self.node(ExprKind::Field(Field::Cell, piece), Type::Cell)
    }

    /// Where an offset leads, across joined edges too.
    pub(super) fn shifted(&mut self, cell: Expr, offset: Expr) -> Expr {
        let sum = self.node(ExprKind::Binary(Binary::Add, cell, offset), Type::Cell);
        if !self.level.board.topology.wrap.joins_edges() {
            return sum;
        }
        self.node(ExprKind::Reduce(Reduction::OntoBoard, sum), Type::Cell)
    }

    pub(super) fn neighbour(&mut self, cell: Expr, dir: Expr) -> Expr {
        let offset = self.node(ExprKind::Unary(Unary::Offset, dir), Type::Cell);
        self.shifted(cell, offset)
    }
}
