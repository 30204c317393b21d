//! Expressions.

use super::normaliser::Normaliser;
use crate::compile::normal::tree::{Entry, Expr, ExprKind};
use crate::language::model::{self, ListOp, Scalar, Type, Value};

impl Normaliser<'_> {
    pub(super) fn optional(&mut self, expr: Option<&model::Expr>) -> Option<Expr> {
        expr.map(|expr| self.expr(expr))
    }

    pub(super) fn exprs(&mut self, exprs: &[model::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn expr(&mut self, expr: &model::Expr) -> Expr {
        let kind = self.expr_kind(expr);
        // The type is that of the use. An argument such as `{}` has a vaguer one than its parameter.
        self.node(kind, expr.ty.clone())
    }

    fn expr_kind(&mut self, expr: &model::Expr) -> ExprKind {
        use ExprKind::*;
        use model::ExprKind as Written;
        let topology = &self.level.board.topology;
        let number = |count: usize| Constant(Value::Scalar(Scalar::Int(count as i64)));
        match &expr.kind {
            Written::Constant(value) => Constant(value.clone()),
            Written::Local(index) => self.frame[*index].clone(),
            Written::Var(var) => Var(*var),
            Written::Entry(entry) => {
                let entry = self.entry(entry);
                self.known_var(&entry).map_or(Entry(entry), Var)
            }
            Written::Piece(body) => Piece(*body),
            Written::Rows => number(topology.rows),
            Written::Cols => number(topology.cols),
            Written::Floors => number(topology.floors),
            Written::Tiles(set) => self.tiles(*set),
            Written::Covered(group) => Covered(*group),
            Written::Call { def, args } => self.inline_def(*def, args),
            Written::Do { body, result } => {
                let outer = self.frame.len();
                let kind = Do { body: self.statements(body), result: self.expr(result) };
                self.frame.truncate(outer);
                kind
            }
            Written::Reduce(how, cell) => Reduce(*how, self.expr(cell)),
            Written::Unary(op, a) => Unary(*op, self.expr(a)),
            Written::Binary(op, a, b) => Binary(*op, self.expr(a), self.expr(b)),
            Written::And(a, b) => And(self.expr(a), self.expr(b)),
            Written::Or(a, b) => Or(self.expr(a), self.expr(b)),
            Written::If { condition, then, otherwise } => If {
                condition: self.expr(condition),
                then: self.expr(then),
                otherwise: self.expr(otherwise),
            },
            Written::Field(field, piece) => Field(*field, self.expr(piece)),
            Written::CellsOf(piece) => CellsOf(self.expr(piece)),
            Written::PlacesOf(pieces) => PlacesOf(self.expr(pieces)),
            Written::SymbolAt(cell) => SymbolAt(self.expr(cell)),
            Written::Attribute { tag, cell } => Attribute { tag: *tag, cell: self.expr(cell) },
            Written::CanStep { piece, dir } => self.can_step(piece, dir),
            Written::Reach(piece) => {
                Reach { piece: self.expr(piece), solids: self.solids, barrier: self.barrier() }
            }
            Written::Around(cell) => self.around(cell),
            Written::Ray { cell, dir } => {
                Ray { cell: self.expr(cell), dir: self.expr(dir), barrier: self.barrier() }
            }
            Written::Region { seeds, condition } => self.region(seeds, condition),
            Written::SetOf(members) => SetOf(self.exprs(members)),
            Written::Range(first, last) => Range(self.expr(first), self.expr(last)),
            Written::Union(a, b) => Union(self.expr(a), self.expr(b)),
            Written::Difference(a, b) => Difference(self.expr(a), self.expr(b)),
            Written::In { member, set } => self.membership(member, set),
            Written::SameSet(a, b) => SameSet(self.expr(a), self.expr(b)),
            Written::Size(members) => Size(self.expr(members)),
            Written::Quantify { quantifier, domains, body } => {
                self.quantify(*quantifier, domains, body)
            }
            Written::Collect { domains, filter, value } => {
                self.collect(domains, filter.as_deref(), value, &expr.ty)
            }
            Written::Last(list) => self.last(list, &expr.ty),
            Written::List(op, operands) => List(*op, self.exprs(operands)),
            Written::Links(from) => Links(self.optional(from.as_deref())),
            Written::LinkField(field, link) => LinkField(*field, self.expr(link)),
        }
    }

    pub(super) fn entry(&mut self, entry: &model::Entry) -> Entry {
        Entry { family: entry.family, key: self.expr(&entry.key) }
    }

    /// The variable of an entry whose key is a constant or a named piece, if it has one.
    pub(super) fn known_var(&self, entry: &Entry) -> Option<usize> {
        let key = if let ExprKind::Piece(body) = entry.key.kind {
            Scalar::Piece(body, 0)
        } else {
            entry.key.as_scalar()?
        };
        self.level.entry(entry.family, key)
    }

    /// `last(xs)` is `xs[count(xs)]`.
    fn last(&mut self, list: &model::Expr, ty: &Type) -> ExprKind {
        let mut lets = Vec::new();
        let list = self.expr(list);
        // Nothing changes between the two readings of a variable.
        let list =
            if matches!(list.kind, ExprKind::Var(_)) { list } else { self.named(list, &mut lets) };
        let length = self.node(ExprKind::Size(list.clone()), Type::Int);
        let last = self.node(ExprKind::List(ListOp::Index, vec![list, length]), ty.clone());
        self.after_lets(lets, last)
    }
}
