//! Types sets and lists that are written out, comprehensions, indexes and quantifiers.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::builtin::BuiltIn;
use crate::language::check::typing::node::{collection_type, list_op, pieces_to_cells, value_of};
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Expr, ExprKind, ListOp, Scalar, Type, Value};
use crate::language::syntax::ast::{self, BinaryOp, Collection, Each};

impl<'a> Typer<'a> {
    /// Types `{a, b}` or `[a, b]`.
    pub(super) fn members(&mut self, of: Collection, written: &'a [ast::Expr], span: Span) -> Expr {
        let mut members: Vec<Expr> = written.iter().map(|member| self.expr(member)).collect();
        if let Some(nested) = members.iter().find(|member| member.ty.is_collection()) {
            return self.fail(nested_collection(of, nested));
        }
        // A set may hold pieces, but a list only their cells.
        if of == Collection::List {
            members = members.into_iter().map(pieces_to_cells).collect();
        }
        let (members, ty) = self.unify(members);
        let constants: Option<Vec<Scalar>> = members.iter().map(value_of).collect();
        let kind = match (of, constants) {
            (Collection::Set, Some(values)) => {
                ExprKind::Constant(Value::Set(values.into_iter().collect()))
            }
            (Collection::List, Some(values)) => ExprKind::Constant(Value::List(values.into())),
            (Collection::Set, None) => ExprKind::SetOf(members),
            (Collection::List, None) => ExprKind::List(ListOp::Of, members),
        };
        Expr { kind, ty: collection_type(Some(of), ty), span }
    }

    pub(super) fn comprehension(
        &mut self,
        of: Collection,
        value: &'a ast::Expr,
        each: &'a Each,
        span: Span,
    ) -> Expr {
        let (domains, (filter, value)) = self.with_binders(&each.binders, |typer| {
            (typer.filter(each.filter.as_ref()), pieces_to_cells(typer.expr(value)))
        });
        if value.ty.is_collection() {
            return self.fail(nested_collection(of, &value));
        }
        if of == Collection::Set
            && let Some(toward) = each.binders.iter().find_map(|binder| binder.toward.as_ref())
        {
            let error = Diagnostic::error(Code::WrongType, toward.span, "a set keeps no order");
            return self.fail(error.help("take `toward` out, or write a list, in `[` and `]`"));
        }
        let ty = collection_type(Some(of), value.ty.clone());
        let filter = filter.map(Box::new);
        let value = Box::new(value);
        Expr { kind: ExprKind::Collect { domains, filter, value }, ty, span }
    }

    /// Types `list[index]`, which is a slice if the index is a range.
    pub(super) fn index(&mut self, list: Expr, index: &'a ast::Expr, span: Span) -> Expr {
        let mut op = ListOp::Index;
        let mut operands = match &index.kind {
            ast::ExprKind::Binary(range, first, last) if range.value == BinaryOp::Range => {
                op = ListOp::Slice;
                vec![self.typed(first, &Type::Int), self.typed(last, &Type::Int)]
            }
            ast::ExprKind::Int(0) => {
                let error = Diagnostic::error(Code::BadIndex, index.span, "a list has no place 0");
                vec![self.fail(error.help("places count from 1, so the first is `[1]`"))]
            }
            _ => vec![self.place_in_list(index)],
        };
        let list = self.fit(list, &Type::list_of(Type::Never));
        if list.ty == Type::Never {
            return list;
        }
        let ty = if op == ListOp::Slice { list.ty.clone() } else { list.ty.member().clone() };
        operands.insert(0, list);
        list_op(op, operands, ty, span)
    }

    fn place_in_list(&mut self, written: &'a ast::Expr) -> Expr {
        let place = self.expr(written);
        if !matches!(place.ty, Type::Enum(_) | Type::Dir | Type::Cell | Type::Piece) {
            return self.fit(place, &Type::Int);
        }
        let found = self.describe(&place.ty);
        let message = format!("a place in a list is a number, and this is {found}");
        let help = "for other keys, declare a map: `var NAME: map of KEYS to DOMAIN = ...`";
        self.fail(Diagnostic::error(Code::WrongType, place.span, message).help(help))
    }

    /// Types `any(x in domain: body)` and its kin.
    pub(super) fn quantified(&mut self, written: &'a ast::Quantified, span: Span) -> Expr {
        let quantifier = written.quantifier;
        let wanted = if quantifier.is_of_numbers() { Type::Int } else { Type::Bool };
        let first = self.frame.locals.len();
        let (domains, (member, body)) = self.with_binders(&written.binders, |typer| {
            let member = typer.frame.locals[first].ty.clone();
            (member, Box::new(typer.typed(&written.body, &wanted)))
        });
        let ty = match &BuiltIn::of_quantifier(quantifier).result {
            Type::Never => member,
            result => result.clone(),
        };
        Expr { kind: ExprKind::Quantify { quantifier, domains, body }, ty, span }
    }
}

fn nested_collection(outer: Collection, inner: &Expr) -> Diagnostic {
    let error = |message| Diagnostic::error(Code::WrongType, inner.span, message);
    match outer {
        Collection::Set if inner.ty.is_list() => error("a set cannot hold a list")
            .help("for the set of its values, write `{x for x in xs}`"),
        Collection::Set => error("a set cannot hold a set")
            .help("join sets with `+`; a range such as `1..6` needs no braces"),
        Collection::List if inner.ty.is_list() => error("a list cannot hold a list")
            .help("join lists with `+`; for several lists, declare a `map of 1..3 to list of ...`"),
        Collection::List => error("a list cannot hold a set")
            .help("for its members in order, write `[x for x in 1..6]`"),
    }
}
