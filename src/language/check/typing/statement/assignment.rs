//! Types assignments. What is assigned decides which statement each becomes.
//!
//! The target is first typed as if it were read, which gives its *place*. `+=` and `-=` are written
//! out as `=` with an operator on that.

use super::unassignable;
use crate::base::diagnostic::Span;
use crate::language::check::typing::map_misuse::WholeUse;
use crate::language::check::typing::node::{list_op, pieces_to_cells};
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Expr, ExprKind, Field, ListOp, StmtKind, Type};
use crate::language::syntax::ast::{self, AssignOp, BinaryOp, Spanned, Word};

/// What stands after the target: `= value`, `+= value` or `-= value`.
struct Update {
    op: AssignOp,
    value: Expr,
    /// The whole statement.
    span: Span,
}

impl Update {
    /// Whether it would add one value to a set or a list, or take one out.
    fn is_of_one_member(&self) -> bool {
        self.op != AssignOp::Set && !self.value.ty.is_collection()
    }
}

impl<'a> Typer<'a> {
    /// Gives `None` if the target cannot be assigned.
    pub(super) fn assignment(
        &mut self,
        target: &'a ast::Expr,
        op: AssignOp,
        value: &'a ast::Expr,
        span: Span,
    ) -> Option<StmtKind> {
        let place = self.place(target)?;
        let update = Update { op, value: self.expr(value), span };

        // This is a member of `{}`, or has an error: reading it is all that can happen.
        if place.ty == Type::Never {
            return Some(StmtKind::Require(place));
        }
        match &target.kind {
            _ if matches!(place.kind, ExprKind::Entry(_)) => {
                self.assign_whole(target, place, update)
            }
            ast::ExprKind::Field(_, field) => self.assign_field(field, place, update),
            ast::ExprKind::Index(list, _) => self.assign_element(list, place, update, target.span),
            _ => self.assign_whole(target, place, update),
        }
    }

    fn place(&mut self, target: &'a ast::Expr) -> Option<Expr> {
        match &target.kind {
            ast::ExprKind::Field(of, field) if field.text == "heading" => {
                let piece = self.moved_piece(of);
                Some(self.field(piece, field, target.span))
            }
            ast::ExprKind::Name(name) if self.group(name).is_some() => {
                self.report(unassignable::group(name, target.span));
                None
            }
            _ => Some(self.expr_used_as(target, WholeUse::Assigned)),
        }
    }

    /// Types `p.heading = ...` or `c.symbol = ...`.
    fn assign_field(&mut self, field: &Word, place: Expr, update: Update) -> Option<StmtKind> {
        match &place.kind {
            ExprKind::Field(Field::Heading, piece) => {
                let piece = (**piece).clone();
                let dir = self.updated(place, update);
                Some(StmtKind::Face { piece, dir: self.heading(dir) })
            }
            ExprKind::SymbolAt(cell) => {
                self.rules.assigns_symbols = true;
                let cell = (**cell).clone();
                Some(StmtKind::SetSymbol { cell, symbol: self.updated(place, update) })
            }
            _ => {
                self.report(unassignable::field(field, &place));
                None
            }
        }
    }

    /// Types `xs[i] = ...`, as an assignment of the whole list. `span` is that of `xs[i]`.
    fn assign_element(
        &mut self,
        written_list: &ast::Expr,
        place: Expr,
        update: Update,
        span: Span,
    ) -> Option<StmtKind> {
        let ExprKind::List(ListOp::Index, parts) = &place.kind else {
            self.report(unassignable::slice(span));
            return None;
        };
        let list = parts[0].clone();
        let index = parts[1].clone();
        let element = self.updated(place, update);
        if !self.can_be_assigned(&list) {
            self.report(self.not_a_variable(written_list));
            return None;
        }
        let new_list =
            list_op(ListOp::Replace, vec![list.clone(), index, element], list.ty.clone(), span);
        store(&list, new_list)
    }

    /// Types an assignment to a piece, a variable of any kind, or a local.
    fn assign_whole(
        &mut self,
        target: &ast::Expr,
        place: Expr,
        update: Update,
    ) -> Option<StmtKind> {
        if place.ty == Type::Piece {
            let to = self.updated(pieces_to_cells(place.clone()), update);
            return Some(StmtKind::Jump { piece: place, to });
        }
        // This form tells later stages that only one member changes.
        if place.ty.is_set() && update.is_of_one_member() {
            let present = update.op == AssignOp::Add;
            if let ExprKind::Var(var) = place.kind {
                let member = self.fit(update.value, place.ty.member());
                return Some(StmtKind::Include { var, member, present });
            }
            if let ExprKind::Entry(entry) = place.kind {
                let member = self.fit(update.value, place.ty.member());
                return Some(StmtKind::IncludeEntry { entry, member, present });
            }
        }
        if !self.can_be_assigned(&place) {
            self.report(self.not_a_variable(target));
            return None;
        }
        let value = self.updated(place.clone(), update);
        store(&place, value)
    }

    /// The value that an assignment leaves, where there was `old`.
    fn updated(&mut self, old: Expr, update: Update) -> Expr {
        let ty = old.ty.clone();
        let is_of_one_member = update.is_of_one_member();
        let Update { op, mut value, span } = update;
        let op = match op {
            AssignOp::Set => return self.fit(value, &ty),
            AssignOp::Add => BinaryOp::Add,
            AssignOp::Subtract => BinaryOp::Subtract,
        };
        let op_span = Span { start: old.span.end, end: value.span.start, ..span };

        // `xs += x` is `xs = xs + [x]`, and likewise for a set.
        if ty.is_collection() && is_of_one_member {
            let span = value.span;
            let member = vec![self.fit(value, ty.member())];
            let kind = if ty.is_set() {
                ExprKind::SetOf(member)
            } else {
                ExprKind::List(ListOp::Of, member)
            };
            value = Expr { kind, ty: ty.clone(), span };
        }
        let new = self.binary(Spanned { value: op, span: op_span }, old, value, span);
        self.fit(new, &ty)
    }

    fn can_be_assigned(&self, place: &Expr) -> bool {
        match place.kind {
            ExprKind::Local(index) => self.frame.locals[index].can_be_assigned,
            ExprKind::Var(_) | ExprKind::Entry(_) => true,
            _ => false,
        }
    }
}

/// The statement that gives a variable or a local a new value.
fn store(place: &Expr, value: Expr) -> Option<StmtKind> {
    match place.kind {
        ExprKind::Local(local) => Some(StmtKind::SetLocal { local, value }),
        ExprKind::Var(var) => Some(StmtKind::Assign { var, value }),
        ExprKind::Entry(ref entry) => Some(StmtKind::AssignEntry { entry: entry.clone(), value }),
        _ => None,
    }
}
