//! Makes typed expressions, and works out those that are constant.

use crate::base::diagnostic::Span;
use crate::language::check::builtin::{BuiltIn, Meaning};
use crate::language::eval;
use crate::language::model::{Binary, Expr, ExprKind, Field, Lattice, Scalar, Type, Unary, Value};

/// Stands for what failed to check, and fits anywhere.
pub fn poison(span: Span) -> Expr {
    Expr::constant(Scalar::Bool(false), Type::Never, span)
}

pub fn value_of(expr: &Expr) -> Option<Scalar> {
    match expr.kind {
        ExprKind::Constant(Value::Scalar(value)) if expr.ty != Type::Never => Some(value),
        _ => None,
    }
}

/// Works out what is constant, unless that is an error: it may never be reached.
pub fn unary(lattice: Lattice, op: Unary, a: Expr, ty: Type, span: Span) -> Expr {
    match value_of(&a).and_then(|a| eval::unary(lattice, op, a).ok()) {
        Some(value) => Expr::constant(value, ty, span),
        None => Expr { kind: ExprKind::Unary(op, Box::new(a)), ty, span },
    }
}

pub fn binary(lattice: Lattice, op: Binary, a: Expr, b: Expr, ty: Type, span: Span) -> Expr {
    match value_of(&a)
        .zip(value_of(&b))
        .and_then(|(a, b)| eval::binary(lattice, op, a, b).ok())
    {
        Some(value) => Expr::constant(value, ty, span),
        None => Expr { kind: ExprKind::Binary(op, Box::new(a), Box::new(b)), ty, span },
    }
}

/// A piece as the cell where it stands, and a set of pieces as those cells. All else unchanged.
pub fn placed(expr: Expr) -> Expr {
    let span = expr.span;
    match (&expr.ty, expr.ty.member()) {
        (Type::Piece, _) => {
            Expr { kind: ExprKind::Field(Field::Cell, Box::new(expr)), ty: Type::Cell, span }
        }
        (_, Type::Piece) => {
            Expr { kind: ExprKind::PlacesOf(Box::new(expr)), ty: Type::set_of(Type::Cell), span }
        }
        _ => expr,
    }
}

/// A built-in with its arguments, which already fit its parameters.
pub fn applied(
    lattice: Lattice,
    built_in: &BuiltIn,
    args: impl IntoIterator<Item = Expr>,
    span: Span,
) -> Expr {
    let mut args = args.into_iter().peekable();
    let ty = match (built_in.result.member(), args.peek()) {
        (Type::Never, Some(first)) => built_in.result.with_member(first.ty.member().clone()),
        _ => built_in.result.clone(),
    };
    let mut next = || args.next().expect("the arguments were counted");
    let kind = match built_in.meaning {
        Meaning::Unary(op) => return unary(lattice, op, next(), ty, span),
        Meaning::Binary(op) => return binary(lattice, op, next(), next(), ty, span),
        Meaning::Leaf(node) => node(lattice),
        Meaning::OfOne(node) => node(next().into()),
        Meaning::OfTwo(node) => node(next().into(), next().into()),
        Meaning::Quantifier(_) | Meaning::Next | Meaning::Type => {
            unreachable!("these are typed apart")
        }
    };
    Expr { kind, ty, span }
}
