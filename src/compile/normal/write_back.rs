//! Writes an expression of the normal form back as a typed tree, so that an analysis can have the
//! evaluator work out its value.

use super::tree::{Binder, Binding, Domain, Expr, ExprKind, LocalId, Solids, Stmt, StmtKind};
use super::walk::Node;
use crate::base::diagnostic::Span;
use crate::language::model::{self, Level, TileSet};

/// An expression with the same value, if the written rules can say it. It must read no local that
/// is bound outside it. Its nodes have no place in the source, so an error in it is not to be shown.
pub fn write_back(expr: &Expr, level: &Level) -> Option<model::Expr> {
    let has_gates = !level.rules.gates.is_empty();
    let mut can_be_written = true;
    Node::Expr(expr).walk(&mut |node| {
        if let Node::Expr(part) = node {
            can_be_written &= has_written_form(&part.kind, has_gates);
        }
    });
    can_be_written.then(|| Writer { stack: Vec::new() }.expr(expr))
}

/// The evaluator minds gates wherever it meets walls, and a node of the normal form does not.
#[expect(clippy::wildcard_enum_match_arm, reason = "`Writer::expr_kind` lists every kind")]
fn has_written_form(kind: &ExprKind, has_gates: bool) -> bool {
    use ExprKind::*;
    match kind {
        CoveredByName(_) | IsPresent(_) | Strict(_) | Way { .. } => false,
        CanStep { solids, .. } | Reach { solids, .. } => *solids == Solids::Block && !has_gates,
        Tiles(TileSet::Walls | TileSet::Open) | Ray { .. } | Region(_) => !has_gates,
        _ => true,
    }
}

/// Turns the numbers of locals back into places on the evaluator's stack.
struct Writer {
    /// The local at each place. An argument that is worked out but not yet bound is `None`.
    stack: Vec<Option<LocalId>>,
}

impl Writer {
    fn place_of(&self, local: LocalId) -> usize {
        let place = self.stack.iter().rposition(|&other| other == Some(local));
        place.expect("the expression binds every local that it reads")
    }

    /// Ends the scope of the locals that `work` binds.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.stack.len();
        let result = work(self);
        self.stack.truncate(outer);
        result
    }

    fn bind_each(&mut self, each: &Binder) -> model::Domain {
        let domain = self.domain(&each.domain);
        self.stack.push(Some(each.local));
        domain
    }

    fn bind(&mut self, binding: &Binding) -> model::Expr {
        let value = self.expr(&binding.value);
        self.stack.push(Some(binding.local));
        value
    }

    /// A `let` for each argument of a `With`.
    fn bind_args(&mut self, args: &[Binding]) -> model::Block {
        let first = self.stack.len();
        let mut lets = Vec::new();
        for arg in args {
            lets.push(statement(model::StmtKind::Let(self.expr(&arg.value))));
            self.stack.push(None);
        }
        self.stack.truncate(first);
        self.stack.extend(args.iter().map(|arg| Some(arg.local)));
        lets
    }

    fn domain(&mut self, domain: &Domain) -> model::Domain {
        match domain {
            Domain::Members(group) => model::Domain::Members(*group),
            Domain::On { group, cell } => {
                model::Domain::On { group: *group, cell: self.boxed(cell) }
            }
            Domain::Values(values) => model::Domain::Values(self.expr(values)),
            Domain::Toward { domain, dir } => model::Domain::Toward {
                domain: Box::new(self.domain(domain)),
                dir: self.boxed(dir),
            },
        }
    }

    fn block(&mut self, block: &[Stmt]) -> model::Block {
        self.scoped(|this| this.statements(block))
    }

    fn statements(&mut self, block: &[Stmt]) -> model::Block {
        block.iter().map(|stmt| statement(self.stmt_kind(stmt))).collect()
    }

    fn stmt_kind(&mut self, stmt: &Stmt) -> model::StmtKind {
        use StmtKind::*;
        use model::StmtKind as Written;
        match &stmt.kind {
            Require(condition) => Written::Require(self.expr(condition)),
            Let(binding) => Written::Let(self.bind(binding)),
            Declare(binding) => Written::Declare(self.bind(binding)),
            SetLocal(Binding { local, value }) => {
                Written::SetLocal { local: self.place_of(*local), value: self.expr(value) }
            }
            Try { body, otherwise } => {
                Written::Try { body: self.block(body), otherwise: self.block(otherwise) }
            }
            If { condition, then, otherwise } => Written::If {
                condition: self.expr(condition),
                then: self.block(then),
                otherwise: self.block(otherwise),
            },
            For { each, filter, body } => self.scoped(|this| Written::For {
                domains: vec![this.bind_each(each)],
                filter: filter.as_ref().map(|filter| this.expr(filter)),
                body: this.block(body),
            }),
            Repeat { times, body } => {
                Written::Repeat { times: self.expr(times), body: self.block(body) }
            }
            While { condition, body } => {
                Written::While { condition: self.expr(condition), body: self.block(body) }
            }
            Break => Written::Break,
            Step { .. }
            | Jump { .. }
            | Face { .. }
            | Rotate { .. }
            | SetSymbol { .. }
            | Swap(..)
            | Cycle { .. }
            | AssignEntry { .. }
            | IncludeEntry { .. }
            | Together(_)
            | Remove(_)
            | Add { .. }
            | Assign { .. }
            | Include { .. }
            | With { .. } => unreachable!("the checker lets no def act"),
        }
    }

    fn expr(&mut self, expr: &Expr) -> model::Expr {
        let kind = self.scoped(|this| this.expr_kind(&expr.kind));
        model::Expr { kind, ty: expr.ty.clone(), span: Span::default() }
    }

    fn boxed(&mut self, expr: &Expr) -> Box<model::Expr> {
        Box::new(self.expr(expr))
    }

    fn exprs(&mut self, exprs: &[Expr]) -> Vec<model::Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr_kind(&mut self, kind: &ExprKind) -> model::ExprKind {
        use ExprKind::*;
        use model::ExprKind as Written;
        match kind {
            Constant(value) => Written::Constant(value.clone()),
            Local(local) => Written::Local(self.place_of(*local)),
            Var(var) => Written::Var(*var),
            Piece(body) => Written::Piece(*body),
            Tiles(set) => Written::Tiles(*set),
            Covered(group) => Written::Covered(*group),
            With { args, body } if args.is_empty() => self.expr_kind(&body.kind),
            With { args, body } => {
                Written::Do { body: self.bind_args(args), result: self.boxed(body) }
            }
            Do { body, result } => {
                Written::Do { body: self.statements(body), result: self.boxed(result) }
            }
            Reduce(how, cell) => Written::Reduce(*how, self.boxed(cell)),
            Unary(op, a) => Written::Unary(*op, self.boxed(a)),
            Binary(op, a, b) => Written::Binary(*op, self.boxed(a), self.boxed(b)),
            And(a, b) => Written::And(self.boxed(a), self.boxed(b)),
            Or(a, b) => Written::Or(self.boxed(a), self.boxed(b)),
            If { condition, then, otherwise } => Written::If {
                condition: self.boxed(condition),
                then: self.boxed(then),
                otherwise: self.boxed(otherwise),
            },
            Field(field, piece) => Written::Field(*field, self.boxed(piece)),
            CellsOf(piece) => Written::CellsOf(self.boxed(piece)),
            PlacesOf(pieces) => Written::PlacesOf(self.boxed(pieces)),
            SymbolAt(cell) => Written::SymbolAt(self.boxed(cell)),
            Attribute { tag, cell } => Written::Attribute { tag: *tag, cell: self.boxed(cell) },
            CanStep { piece, dir, .. } => {
                Written::CanStep { piece: self.boxed(piece), dir: self.boxed(dir) }
            }
            Reach { piece, .. } => Written::Reach(self.boxed(piece)),
            Entry(entry) => {
                Written::Entry(model::Entry { family: entry.family, key: self.boxed(&entry.key) })
            }
            Ray { cell, dir, .. } => Written::Ray { cell: self.boxed(cell), dir: self.boxed(dir) },
            Region(region) => {
                let seeds = self.boxed(&region.seeds);
                self.stack.extend([Some(region.from), Some(region.to)]);
                Written::Region { seeds, condition: self.boxed(&region.condition) }
            }
            CoveredByName(_) | IsPresent(_) | Strict(_) | Way { .. } => {
                unreachable!("`has_written_form` has ruled these out")
            }
            SetOf(members) => Written::SetOf(self.exprs(members)),
            Range(first, last) => Written::Range(self.boxed(first), self.boxed(last)),
            Union(a, b) => Written::Union(self.boxed(a), self.boxed(b)),
            Difference(a, b) => Written::Difference(self.boxed(a), self.boxed(b)),
            In { member, set } => Written::In { member: self.boxed(member), set: self.boxed(set) },
            SameSet(a, b) => Written::SameSet(self.boxed(a), self.boxed(b)),
            Size(members) => Written::Size(self.boxed(members)),
            Quantify { quantifier, each, body } => Written::Quantify {
                quantifier: *quantifier,
                domains: vec![self.bind_each(each)],
                body: self.boxed(body),
            },
            Collect { each, filter, value } => Written::Collect {
                domains: vec![self.bind_each(each)],
                filter: filter.as_ref().map(|filter| self.boxed(filter)),
                value: self.boxed(value),
            },
            List(op, operands) => Written::List(*op, self.exprs(operands)),
            Links(from) => Written::Links(from.as_ref().map(|cell| self.boxed(cell))),
            LinkField(field, link) => Written::LinkField(*field, self.boxed(link)),
        }
    }
}

fn statement(kind: model::StmtKind) -> model::Stmt {
    model::Stmt { kind, span: Span::default(), because: None }
}
