//! Types sets and lists that are written out, comprehensions, indexes and quantifiers.

use super::node::{placed, value_of};
use super::typer::Typer;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::builtin::BuiltIn;
use crate::language::model::{Domain, Expr, ExprKind, ListOp, Type, Value};
use crate::language::syntax::ast::{self, BinaryOp, Collection, Each};

pub fn list_op(op: ListOp, operands: Vec<Expr>, ty: Type, span: Span) -> Expr {
    Expr { kind: ExprKind::List(op, operands), ty, span }
}

pub fn collection_type(collection: Option<Collection>, member: Type) -> Type {
    match collection {
        Some(Collection::Set) => Type::set_of(member),
        Some(Collection::List) => Type::list_of(member),
        None => member,
    }
}

impl<'a> Typer<'a> {
    pub fn members(&mut self, of: Collection, written: &'a [ast::Expr], span: Span) -> Expr {
        let members: Vec<Expr> = written.iter().map(|member| self.expr(member)).collect();
        if let Some(nested) = members.iter().find(|member| member.ty.is_collection()) {
            return self.nested(of, nested);
        }
        let (members, ty) = match of {
            Collection::Set => self.unify(members),
            Collection::List => self.unify(members.into_iter().map(placed).collect()),
        };
        let kind = match (of, members.iter().map(value_of).collect::<Option<Vec<_>>>()) {
            (Collection::Set, Some(values)) => {
                ExprKind::Constant(Value::Set(values.into_iter().collect()))
            }
            (Collection::List, Some(values)) => ExprKind::Constant(Value::List(values.into())),
            (Collection::Set, None) => ExprKind::SetOf(members),
            (Collection::List, None) => ExprKind::List(ListOp::Of, members),
        };
        Expr { kind, ty: collection_type(Some(of), ty), span }
    }

    fn nested(&mut self, outer: Collection, inner: &Expr) -> Expr {
        let noun = |is_list| if is_list { "list" } else { "set" };
        let message = format!(
            "a {} cannot hold a {}",
            noun(outer == Collection::List),
            noun(inner.ty.is_list())
        );
        self.fail(Diagnostic::error(Code::WrongType, inner.span, message).help(
            match (outer, inner.ty.is_list()) {
                (Collection::Set, false) => {
                    "join sets with `+`; a range such as `1..6` needs no braces"
                }
                (Collection::Set, true) => "for the set of its values, write `{x for x in xs}`",
                (Collection::List, false) => "for its members in order, write `[x for x in 1..6]`",
                (Collection::List, true) => {
                    "join lists with `+`; for a table, use the cells of a grid"
                }
            },
        ))
    }

    /// The head of a `for`, whose name stays bound until the caller pops it.
    pub fn each(&mut self, each: &'a Each) -> (Domain, Option<Expr>) {
        let (mut domain, member) = self.domain(&each.domain);
        if let Some(toward) = &each.toward {
            let dir = self.typed(toward, &Type::Dir);
            if !matches!(member, Type::Cell | Type::Piece | Type::Never) {
                let message = format!(
                    "`toward` orders cells or pieces, and each of these is {}",
                    self.describe(&member)
                );
                let error = Diagnostic::error(Code::WrongType, each.domain.span, message);
                self.report(
                    error.help("to go through them backwards, use `reverse([x for x in ...])`"),
                );
            }
            domain = Domain::Toward(Box::new((domain, dir)));
        }
        self.bind(&each.name, member);
        self.note_domain(&domain);
        (domain, each.filter.as_ref().map(|filter| self.typed(filter, &Type::Bool)))
    }

    pub fn comprehension(
        &mut self,
        of: Collection,
        value: &'a ast::Expr,
        each: &'a Each,
        span: Span,
    ) -> Expr {
        let (domain, filter) = self.each(each);
        let value = placed(self.expr(value));
        self.frame.locals.pop();
        if value.ty.is_collection() {
            return self.nested(of, &value);
        } else if let (Collection::Set, Some(toward)) = (of, &each.toward) {
            let error = Diagnostic::error(Code::WrongType, toward.span, "a set keeps no order");
            return self.fail(error.help("take `toward` out, or write a list, in `[` and `]`"));
        }
        let ty = collection_type(Some(of), value.ty.clone());
        let domain = Box::new(domain);
        let filter = filter.map(Box::new);
        let value = Box::new(value);
        Expr { kind: ExprKind::Collect { domain, filter, value }, ty, span }
    }

    pub fn index(&mut self, list: Expr, index: &'a ast::Expr, span: Span) -> Expr {
        let (op, places) = match &index.kind {
            ast::ExprKind::Binary(op, first, last) if op.value == BinaryOp::Range => {
                (ListOp::Slice, vec![self.typed(first, &Type::Int), self.typed(last, &Type::Int)])
            }
            ast::ExprKind::Int(0) => {
                let error = Diagnostic::error(Code::BadIndex, index.span, "a list has no place 0");
                (
                    ListOp::Index,
                    vec![self.fail(error.help("places count from 1, so the first is `[1]`"))],
                )
            }
            _ => (ListOp::Index, vec![self.typed(index, &Type::Int)]),
        };
        let list = self.fit(list, &Type::list_of(Type::Never));
        if list.ty == Type::Never {
            return list;
        }
        let ty = if op == ListOp::Slice { list.ty.clone() } else { list.ty.member().clone() };
        list_op(op, [list].into_iter().chain(places).collect(), ty, span)
    }

    pub fn quantified(&mut self, written: &'a ast::Quantified, span: Span) -> Expr {
        let (domain, member) = self.domain(&written.domain);
        let quantifier = written.quantifier;
        self.bind(&written.name, member.clone());
        self.note_domain(&domain);
        let wanted = if quantifier.is_of_numbers() { Type::Int } else { Type::Bool };
        let body = Box::new(self.typed(&written.body, &wanted));
        self.frame.locals.pop();
        let ty = match &BuiltIn::of_quantifier(quantifier).result {
            Type::Never => member,
            result => result.clone(),
        };
        Expr { kind: ExprKind::Quantify { quantifier, domain: Box::new(domain), body }, ty, span }
    }
}
