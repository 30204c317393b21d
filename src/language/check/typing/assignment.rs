//! Types assignments, and the locals that can take them.

use super::collection::list_op;
use super::node::placed;
use super::typer::{Global, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::mention::NameKind;
use crate::language::model::{Expr, ExprKind, Field, ListOp, StmtKind, Type};
use crate::language::syntax::ast::{self, AssignOp, BinaryOp, Spanned, Word};

/// What stands after the target: `= value`, `+= value` or `-= value`.
struct Update {
    op: AssignOp,
    value: Expr,
    /// The whole statement.
    span: Span,
}

impl<'a> Typer<'a> {
    pub fn local_var(
        &mut self,
        name: &'a Word,
        ty: Option<&ast::Type>,
        value: &'a ast::Expr,
    ) -> StmtKind {
        let declared = ty.map(|written| (self.ty(written), written.span));
        let value = match &declared {
            Some((ty, _)) => self.typed(value, ty),
            None => self.expr(value),
        };
        let (ty, span) = declared.unwrap_or((value.ty.clone(), value.span));
        let error = |message, ty: &str| {
            let help = format!("write `var {}: {ty} = ...`", name.text);
            Diagnostic::error(Code::WrongType, span, message).help(help)
        };
        let ty = match (&ty, ty.member()) {
            (Type::Piece, _) => self.fail(error("a `var` cannot hold a piece", "cell")).ty,
            (_, Type::Piece) => self.fail(error("a `var` cannot hold a piece", "set of cell")).ty,
            (Type::Set(_), Type::Never) => {
                self.fail(error("the type of this set is not known", "set of cell"))
                    .ty
            }
            (Type::List(_), Type::Never) => {
                self.fail(error("the type of this list is not known", "list of int"))
                    .ty
            }
            _ => ty,
        };
        self.bind(name, ty);
        if let Some(local) = self.frame.locals.last_mut() {
            local.can_be_assigned = true;
        }
        self.findings.expect_use(name, "local");
        StmtKind::Declare(value)
    }

    pub fn assignment(
        &mut self,
        (target, op, value): (&'a ast::Expr, AssignOp, &'a ast::Expr),
        span: Span,
    ) -> Option<StmtKind> {
        let is_group = |name| matches!(self.global(name), Some((Global::Group(_), _)));
        let place = match &target.kind {
            ast::ExprKind::Field(of, field) if field.text == "heading" => {
                let piece = self.moved_piece(of);
                self.field(piece, field, target.span)
            }
            ast::ExprKind::Name(name) if is_group(name) => {
                return self.assigned_group(name, target);
            }
            _ => self.expr(target),
        };
        let update = Update { op, value: self.expr(value), span };
        Some(match (&place.kind, &target.kind) {
            // A member of `{}`, or an error: reading it is all that can happen.
            _ if place.ty == Type::Never => StmtKind::Require(place),
            (ExprKind::Field(Field::Heading, piece), ast::ExprKind::Field(..)) => {
                let piece = (**piece).clone();
                let dir = self.updated(place, update);
                StmtKind::Face { piece, dir: self.heading(dir) }
            }
            (ExprKind::SymbolAt(cell), ast::ExprKind::Field(..)) => {
                self.rules.assigns_symbols = true;
                StmtKind::SetSymbol { cell: (**cell).clone(), symbol: self.updated(place, update) }
            }
            (_, ast::ExprKind::Field(_, field)) => return self.assigned_field(field, &place),
            (ExprKind::List(ListOp::Index, parts), ast::ExprKind::Index(list, _)) => {
                let whole = parts[0].clone();
                let index = parts[1].clone();
                let operands = vec![whole.clone(), index, self.updated(place, update)];
                let value = list_op(ListOp::Replace, operands, whole.ty.clone(), target.span);
                self.store(list, &whole, value)?
            }
            (_, ast::ExprKind::Index(..)) => {
                let error = Diagnostic::error(
                    Code::NotAssignable,
                    target.span,
                    "a slice cannot be assigned",
                );
                self.report(error.help("build the whole list anew: `xs = ys + xs[3..count(xs)]`"));
                return None;
            }
            _ if place.ty == Type::Piece => {
                StmtKind::Jump { to: self.updated(placed(place.clone()), update), piece: place }
            }
            (&ExprKind::Var(var), _) if place.ty.is_set() && update.is_of_one_member() => {
                let member = self.fit(update.value, place.ty.member());
                StmtKind::Include { var, member, present: op == AssignOp::Add }
            }
            _ if self.can_be_assigned(&place) => {
                let value = self.updated(place.clone(), update);
                self.store(target, &place, value)?
            }
            _ => return self.not_assignable(target),
        })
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
        let between = Span { start: old.span.end, end: value.span.start, ..span };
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
        let new = self.binary(Spanned { value: op, span: between }, old, value, span);
        self.fit(new, &ty)
    }

    fn can_be_assigned(&self, place: &Expr) -> bool {
        match place.kind {
            ExprKind::Local(index) => self.frame.locals[index].can_be_assigned,
            ref kind => matches!(kind, ExprKind::Var(_)),
        }
    }

    fn store(&mut self, written: &ast::Expr, place: &Expr, value: Expr) -> Option<StmtKind> {
        match place.kind {
            _ if !self.can_be_assigned(place) => self.not_assignable(written),
            ExprKind::Local(local) => Some(StmtKind::SetLocal { local, value }),
            ExprKind::Var(var) => Some(StmtKind::Assign { var, value }),
            _ => None,
        }
    }

    fn assigned_group(&mut self, name: &str, target: &ast::Expr) -> Option<StmtKind> {
        let message = format!("`{name}` is a group, and cannot be assigned");
        self.report(Diagnostic::error(Code::NotAssignable, target.span, message).help(format!(
            "move one member, as in `for m in {name} {{ m = ... }}`; or write `remove m`, or `add {name} at CELL`"
        )));
        None
    }

    fn assigned_field(&mut self, field: &Word, place: &Expr) -> Option<StmtKind> {
        let message = format!("`{}` cannot be assigned", field.text);
        self.report(Diagnostic::error(Code::NotAssignable, field.span, message).help(match place.kind {
            ExprKind::Field(Field::Name, _) => {
                "a piece keeps its name; for things that change, use tiles, and write `c.symbol = '4'`"
            }
            ExprKind::Attribute { .. } => {
                "an attribute comes with its tile; give the cell another with `c.symbol = 'x'`"
            }
            ExprKind::LinkField(..) => "links never change; keep what does in a variable",
            _ => "only `.heading` and `.symbol` can; to move a piece, write `hero = (row, column)`",
        }));
        None
    }

    fn not_assignable(&mut self, target: &ast::Expr) -> Option<StmtKind> {
        let ast::ExprKind::Name(name) = &target.kind else {
            let error =
                Diagnostic::error(Code::NotAssignable, target.span, "this list is no variable");
            self.report(error.help("keep it in a `var`, and assign a place of that"));
            return None;
        };
        let declared = match self.local(name) {
            Some(index) => Some((NameKind::Local, self.frame.locals[index].span)),
            None => self.global(name).map(|(global, at)| (global.kind(), at)),
        };
        let noun = declared.map_or("a built-in value".into(), |(kind, _)| kind.with_article());
        let message = format!("`{name}` is {noun}, and cannot be assigned");
        let mut error = Diagnostic::error(Code::NotAssignable, target.span, message);
        if let Some((_, at)) = declared {
            error = error.related(at, "declared here");
        }
        self.report(error.help(match declared {
            Some((NameKind::Local, _)) => format!("for a local that changes, write `var {name} = ...`"),
            Some((NameKind::Tag, _)) => {
                "a tag follows the cell's symbol, so give the cell another tile: `c.symbol = '.'`".into()
            }
            None if name == "wall" => "give the cell another tile: `c.symbol = '#'`".into(),
            _ => "only variables and pieces change; declare one with `var`".into(),
        }));
        None
    }
}

impl Update {
    /// Whether it would add one value to a set or a list, or take one out.
    fn is_of_one_member(&self) -> bool {
        self.op != AssignOp::Set && !self.value.ty.is_collection()
    }
}
