//! Loops, quantifiers and comprehensions. Those with several names become one inside another.

use super::normaliser::Normaliser;
use crate::compile::normal::tree::{
    Binder, Binding, Block, Domain, Expr, ExprKind, LocalId, Stmt, StmtKind,
};
use crate::language::model::{self, Binary, ListOp, Node, Quantifier, Scalar, Set, Type, Value};

/// A local that gathers a result while loops run.
struct Accumulator {
    local: LocalId,
    ty: Type,
}

impl Normaliser<'_> {
    /// Normalises what stands in the scope of some names.
    fn binding<T>(
        &mut self,
        domains: &[model::Domain],
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Binder>, T) {
        let outer = self.frame.len();
        let binders = domains.iter().map(|domain| self.binder(domain)).collect();
        let inside = inside(self);
        self.frame.truncate(outer);
        (binders, inside)
    }

    /// The body of a loop. A `break` in it sets `flag`, if there is one.
    pub(super) fn loop_body(&mut self, body: &[model::Stmt], flag: Option<LocalId>) -> Block {
        let outer = std::mem::replace(&mut self.break_flag, flag);
        let body = self.block(body);
        self.break_flag = outer;
        body
    }

    pub(super) fn break_loops(&mut self) -> StmtKind {
        let Some(local) = self.break_flag else { return StmtKind::Break };
        let value = self.truth(true);
        let block =
            [self.stmt(StmtKind::SetLocal(Binding { local, value })), self.stmt(StmtKind::Break)];
        self.plain_block(block.into())
    }

    /// `stmt` is the `for` itself.
    pub(super) fn for_loop(
        &mut self,
        stmt: &model::Stmt,
        domains: &[model::Domain],
        filter: Option<&model::Expr>,
        body: &[model::Stmt],
    ) -> StmtKind {
        let flag = (domains.len() > 1 && breaks(body)).then(|| self.new_local());
        let (mut binders, (mut filter, mut body)) =
            self.binding(domains, |this| (this.optional(filter), this.loop_body(body, flag)));
        let is_removal = |node: Node| {
            matches!(node, Node::Stmt(model::Stmt { kind: model::StmtKind::Remove(_), .. }))
        };
        let may_remove =
            domains.len() > 1 && self.level.rules.find(Node::Stmt(stmt), &is_removal).is_some();

        // The loops are made from the innermost outwards.
        loop {
            let each = binders.pop().expect("a loop has a name");
            if may_remove && let Some(exit) = self.exit_if_removed(&binders) {
                // The filter may use the earlier names, so it has to come after that test.
                let rest = match filter.take() {
                    Some(filter) => self.if_then(filter, body),
                    None => self.plain_stmt(body),
                };
                body = [exit, rest].into();
            }
            let this_loop = StmtKind::For { each, filter: filter.take(), body };
            match flag {
                None if binders.is_empty() => return this_loop,
                None => body = self.only(this_loop),
                Some(local) if binders.is_empty() => {
                    let value = self.truth(false);
                    let block = [
                        self.stmt(StmtKind::Declare(Binding { local, value })),
                        self.stmt(this_loop),
                    ];
                    return self.plain_block(block.into());
                }
                Some(local) => {
                    let is_broken = self.local(local, Type::Bool);
                    body = [self.stmt(this_loop), self.break_if(is_broken)].into();
                }
            }
        }
    }

    fn plain_stmt(&mut self, block: Block) -> Stmt {
        let kind = self.plain_block(block);
        self.stmt(kind)
    }

    fn break_if(&mut self, condition: Expr) -> Stmt {
        let then = self.only(StmtKind::Break);
        self.if_then(condition, then)
    }

    /// Ends a loop once a piece that an earlier name stands for has been removed.
    fn exit_if_removed(&mut self, earlier: &[Binder]) -> Option<Stmt> {
        let mut tests = Vec::new();
        for each in earlier.iter().filter(|each| gives_pieces(&each.domain)) {
            let piece = self.local(each.local, Type::Piece);
            tests.push(self.node(ExprKind::IsPresent(piece), Type::Bool));
        }
        if tests.is_empty() {
            return None;
        }
        let are_present = self.all_of(&tests);
        let is_any_removed = self.not(are_present);
        Some(self.break_if(is_any_removed))
    }

    pub(super) fn quantify(
        &mut self,
        quantifier: Quantifier,
        domains: &[model::Domain],
        body: &model::Expr,
    ) -> ExprKind {
        let (mut binders, body) = self.binding(domains, |this| this.expr(body));
        if binders.len() > 1 && quantifier.is_of_numbers() {
            return self.over_numbers(quantifier, binders, body);
        }
        let each = binders.pop().expect("a quantifier has a name");
        let mut kind = ExprKind::Quantify { quantifier, each, body };
        let is_count = quantifier == Quantifier::Count;
        for each in binders.into_iter().rev() {
            let body = self.node(kind, if is_count { Type::Int } else { Type::Bool });
            let quantifier = if is_count { Quantifier::Sum } else { quantifier };
            kind = ExprKind::Quantify { quantifier, each, body };
        }
        kind
    }

    /// `sum`, `min` or `max`. One inside another would not do: a sum could overflow elsewhere, and
    /// the others would refuse where just some of the inner domains are empty.
    fn over_numbers(
        &mut self,
        quantifier: Quantifier,
        binders: Vec<Binder>,
        value: Expr,
    ) -> ExprKind {
        let mut body = Vec::new();
        let zero = self.constant(Scalar::Int(0), Type::Int);
        let result = self.accumulator(zero, &mut body);
        let so_far = self.read(&result);
        if quantifier == Quantifier::Sum {
            let sum = self.node(ExprKind::Binary(Binary::Add, so_far.clone(), value), Type::Int);
            let round = vec![self.assign(&result, sum)];
            body.extend(self.nested(binders, round));
            return ExprKind::Do { body: body.into(), result: so_far };
        }

        let no = self.truth(false);
        let has_value = self.accumulator(no, &mut body);
        let mut round = Vec::new();
        let value = self.named(value, &mut round);
        let op = if quantifier == Quantifier::Min { Binary::Min } else { Binary::Max };
        let then = self.node(ExprKind::Binary(op, so_far.clone(), value.clone()), Type::Int);
        let condition = self.read(&has_value);
        let best = self
            .node(ExprKind::If { condition: condition.clone(), then, otherwise: value }, Type::Int);
        round.push(self.assign(&result, best));
        let yes = self.truth(true);
        round.push(self.assign(&has_value, yes));
        body.extend(self.nested(binders, round));
        body.push(self.stmt(StmtKind::Require(condition)));
        ExprKind::Do { body: body.into(), result: so_far }
    }

    /// `ty` is that of the comprehension.
    pub(super) fn collect(
        &mut self,
        domains: &[model::Domain],
        filter: Option<&model::Expr>,
        value: &model::Expr,
        ty: &Type,
    ) -> ExprKind {
        let (mut binders, (filter, value)) =
            self.binding(domains, |this| (this.optional(filter), this.expr(value)));
        let each = binders.pop().expect("a comprehension has a name");
        let innermost = ExprKind::Collect { each, filter, value };
        if binders.is_empty() {
            return innermost;
        }

        let mut body = Vec::new();
        let nothing = if ty.is_list() { Value::List([].into()) } else { Value::Set(Set::EMPTY) };
        let nothing = self.node(ExprKind::Constant(nothing), ty.clone());
        let result = self.accumulator(nothing, &mut body);
        let so_far = self.read(&result);
        let more = self.node(innermost, ty.clone());
        let both = if ty.is_list() {
            ExprKind::List(ListOp::Join, vec![so_far.clone(), more])
        } else {
            ExprKind::Union(so_far.clone(), more)
        };
        let both = self.node(both, ty.clone());
        let round = vec![self.assign(&result, both)];
        body.extend(self.nested(binders, round));
        ExprKind::Do { body: body.into(), result: so_far }
    }

    /// Declares a new local at the end of `body`.
    fn accumulator(&mut self, value: Expr, body: &mut Vec<Stmt>) -> Accumulator {
        let accumulator = Accumulator { local: self.new_local(), ty: value.ty.clone() };
        body.push(self.stmt(StmtKind::Declare(Binding { local: accumulator.local, value })));
        accumulator
    }

    fn read(&mut self, accumulator: &Accumulator) -> Expr {
        self.local(accumulator.local, accumulator.ty.clone())
    }

    fn assign(&mut self, accumulator: &Accumulator, value: Expr) -> Stmt {
        self.stmt(StmtKind::SetLocal(Binding { local: accumulator.local, value }))
    }

    /// Puts a loop for each name round some statements.
    fn nested(&mut self, binders: Vec<Binder>, mut body: Vec<Stmt>) -> Vec<Stmt> {
        for each in binders.into_iter().rev() {
            body = vec![self.stmt(StmtKind::For { each, filter: None, body: body.into() })];
        }
        body
    }
}

/// Whether a `break` may leave the loop that has this body.
fn breaks(body: &[model::Stmt]) -> bool {
    let mut found = false;
    for stmt in body {
        Node::Stmt(stmt).walk(&mut |node| {
            found |= matches!(node, Node::Stmt(model::Stmt { kind: model::StmtKind::Break, .. }));
        });
    }
    found
}

fn gives_pieces(domain: &Domain) -> bool {
    match domain {
        Domain::Members(_) | Domain::On { .. } => true,
        Domain::Values(values) => *values.ty.member() == Type::Piece,
        Domain::Toward { domain, .. } => gives_pieces(domain),
    }
}
